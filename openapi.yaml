openapi: 3.1.0
info:
  title: Rummy Referee
  version: 1.3.0
  description: A stateless referee for Indian rummy. An invalid declaration is an answer (200), not an
    error.
servers:
- url: .
  description: Wherever this document is served.
security:
- {}
- key: []
tags:
- name: hands
  description: 'One hand: verdicts, points and penalties.'
- name: deals
  description: 'One deal: scoring, shuffling and replay.'
- name: games
  description: 'Whole games: standings and prizes.'
- name: service
  description: Batches, rules and the service itself.
paths:
  /v1/declarations/validate:
    post:
      operationId: validate
      tags:
      - hands
      summary: Is this declaration valid, why not, and what does it cost?
      description: A declaration to judge.
      requestBody:
        required: true
        description: A declaration to judge.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ValidateRequest'
            examples:
              wrong_show:
                summary: Wrong show
                value:
                  wild_joker: null
                  groups: 4C 5C 6C 7C | 6S 7S JK | 2D 3D 4D | 3H 3H 3S
              valid:
                summary: Valid
                value:
                  wild_joker: QH
                  groups:
                  - - 4C
                    - 5C
                    - 6C
                    - 7C
                  - - KS
                    - QS
                    - JK
                  - - 2D
                    - 3D
                    - 4D
                  - - 10H
                    - 10D
                    - QH
                  discard: 8S
                  rules: pool-61
              your_own_objects:
                summary: Your own objects
                value:
                  wild_joker:
                    rank: Q
                    suit: hearts
                  groups:
                  - type: run
                    cards:
                    - 4C_0
                    - 5C_1
                    - 6C_0
                    - 7C_0
                  - - KS
                    - QS
                    - JK
                  - - 2D
                    - 3D
                    - 4D
                  - - 10H
                    - 10D
                    - QH
              twenty_one_cards:
                summary: Twenty one cards
                value:
                  wild_joker: 7H
                  rules: twenty-one-card
                  groups: 2S 2S 2S | 9D 9D 9D | JK JK JK | AS 4S 6S 8S 10S QS 2D 4D 6D 8D 10D QD
              house_rules:
                summary: House rules
                value:
                  wild_joker: Q
                  groups: 4C 5C 6C 7C | 2D 3D 4D 5D | 10H 10D 10S 10C QH
                  rules:
                    preset: points
                    decks: 2
                    printed_jokers_per_deck: 2
                    one_deck_up_to: 0
                    cut_wild_joker: true
                    max_set_size: 5
                    joker_only_group: set
                    loose_jokers: false
                    tunnela: false
                    deadwood: life_by_life
                    full_count: never
                    max_points: 80
                    min_loser_points: 0
                    deal_show_half: false
                    invalid_declaration: 80
                    drops_allowed: true
                    first_drop: 20
                    middle_drop: 40
                    missed_turn_limit: 3
                    pick_discarded_joker: true
                    pool_limit: 101
                    rejoin_limit: 79
                    hand_size: 13
                    pure_sequences: 1
                    second_sequence: true
                    four_card_sequence: false
                    max_jokers_in_sequence: 13
                    joker_tunnela: false
                    neighbour_jokers: false
                    special_wins: false
                    leave_costs: max_points
                    drop_out_of_turn: false
                    pick_discarded_wild: false
                    throw_back: true
                    split_min_players: 2
                    cut_again: false
                    missed_turns_in_all: false
                    split_after_one_out: false
                    share_ties: false
                    timeout_is_a_miss: false
      responses:
        '200':
          description: The answer of `validate`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Validation'
              examples:
                wrong_show:
                  summary: Wrong show
                  value:
                    valid: false
                    possible: true
                    reasons:
                    - code: duplicate_in_set
                      message: 3H appears twice, and a set needs different suits.
                      group: 3
                      cards:
                      - 3H
                    groups:
                    - cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      kind: pure_sequence
                      reads_as:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      deadwood: 0
                      given: null
                    - cards:
                      - 6S
                      - 7S
                      - JK
                      kind: impure_sequence
                      reads_as:
                      - 6S
                      - 7S
                      - 8S
                      deadwood: 0
                      given: null
                    - cards:
                      - 2D
                      - 3D
                      - 4D
                      kind: pure_sequence
                      reads_as:
                      - 2D
                      - 3D
                      - 4D
                      deadwood: 0
                      given: null
                    - cards:
                      - 3H
                      - 3H
                      - 3S
                      kind: invalid
                      reads_as: null
                      deadwood: 9
                      given: null
                    deadwood: 9
                    wild_rank: null
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    special_win: null
                    penalty: 80
                valid:
                  summary: Valid
                  value:
                    valid: true
                    possible: true
                    reasons: []
                    groups:
                    - cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      kind: pure_sequence
                      reads_as:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      deadwood: 0
                      given: null
                    - cards:
                      - KS
                      - QS
                      - JK
                      kind: impure_sequence
                      reads_as:
                      - KS
                      - QS
                      - AS
                      deadwood: 0
                      given: null
                    - cards:
                      - 2D
                      - 3D
                      - 4D
                      kind: pure_sequence
                      reads_as:
                      - 2D
                      - 3D
                      - 4D
                      deadwood: 0
                      given: null
                    - cards:
                      - 10H
                      - 10D
                      - QH
                      kind: set
                      reads_as:
                      - 10H
                      - 10D
                      - 10S
                      deadwood: 0
                      given: null
                    deadwood: 0
                    wild_rank: Q
                    rules:
                      preset: pool-61
                      fingerprint: b0183374d4b4
                    special_win: null
                    penalty: 0
                your_own_objects:
                  summary: Your own objects
                  value:
                    valid: true
                    possible: true
                    reasons: []
                    groups:
                    - cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      kind: pure_sequence
                      reads_as:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      deadwood: 0
                      given: null
                    - cards:
                      - KS
                      - QS
                      - JK
                      kind: impure_sequence
                      reads_as:
                      - KS
                      - QS
                      - AS
                      deadwood: 0
                      given: null
                    - cards:
                      - 2D
                      - 3D
                      - 4D
                      kind: pure_sequence
                      reads_as:
                      - 2D
                      - 3D
                      - 4D
                      deadwood: 0
                      given: null
                    - cards:
                      - 10H
                      - 10D
                      - QH
                      kind: set
                      reads_as:
                      - 10H
                      - 10D
                      - 10S
                      deadwood: 0
                      given: null
                    deadwood: 0
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    special_win: null
                    penalty: 0
                twenty_one_cards:
                  summary: Twenty one cards
                  value:
                    valid: true
                    possible: true
                    reasons: []
                    groups:
                    - cards:
                      - 2S
                      - 2S
                      - 2S
                      kind: pure_sequence
                      reads_as:
                      - 2S
                      - 2S
                      - 2S
                      deadwood: 0
                      given: null
                    - cards:
                      - 9D
                      - 9D
                      - 9D
                      kind: pure_sequence
                      reads_as:
                      - 9D
                      - 9D
                      - 9D
                      deadwood: 0
                      given: null
                    - cards:
                      - JK
                      - JK
                      - JK
                      kind: pure_sequence
                      reads_as: null
                      deadwood: 0
                      given: null
                    - cards:
                      - AS
                      - 4S
                      - 6S
                      - 8S
                      - 10S
                      - QS
                      - 2D
                      - 4D
                      - 6D
                      - 8D
                      - 10D
                      - QD
                      kind: invalid
                      reads_as: null
                      deadwood: 0
                      given: null
                    deadwood: 0
                    wild_rank: '7'
                    rules:
                      preset: twenty-one-card
                      fingerprint: 999fcd51d4a2
                    special_win: three_tunnelas
                    penalty: 0
                house_rules:
                  summary: House rules
                  value:
                    valid: true
                    possible: true
                    reasons: []
                    groups:
                    - cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      kind: pure_sequence
                      reads_as:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      deadwood: 0
                      given: null
                    - cards:
                      - 2D
                      - 3D
                      - 4D
                      - 5D
                      kind: pure_sequence
                      reads_as:
                      - 2D
                      - 3D
                      - 4D
                      - 5D
                      deadwood: 0
                      given: null
                    - cards:
                      - 10H
                      - 10D
                      - 10S
                      - 10C
                      - QH
                      kind: set
                      reads_as: null
                      deadwood: 0
                      given: null
                    deadwood: 0
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: a5b7db9f815a
                    special_win: null
                    penalty: 0
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/hands/score:
    post:
      operationId: score
      tags:
      - hands
      summary: What does this losing hand cost, as grouped?
      description: A losing hand to score as it was grouped.
      requestBody:
        required: true
        description: A losing hand to score as it was grouped.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScoreRequest'
            examples:
              special_win:
                summary: Special win
                value:
                  wild_joker: 7H
                  rules: twenty-one-card
                  groups: 2S 2S 2S | 9D 9D 9D | JK JK JK | AS 4S 6S 8S 10S QS 2D 4D 6D 8D 10D QD
              loser:
                summary: Loser
                value:
                  wild_joker: QH
                  groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
                  had_turn: true
                  rules: points
      responses:
        '200':
          description: The answer of `score`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Score'
              examples:
                special_win:
                  summary: Special win
                  value:
                    valid: true
                    possible: true
                    reasons: []
                    groups:
                    - cards:
                      - 2S
                      - 2S
                      - 2S
                      kind: pure_sequence
                      reads_as:
                      - 2S
                      - 2S
                      - 2S
                      deadwood: 0
                      given: null
                    - cards:
                      - 9D
                      - 9D
                      - 9D
                      kind: pure_sequence
                      reads_as:
                      - 9D
                      - 9D
                      - 9D
                      deadwood: 0
                      given: null
                    - cards:
                      - JK
                      - JK
                      - JK
                      kind: pure_sequence
                      reads_as: null
                      deadwood: 0
                      given: null
                    - cards:
                      - AS
                      - 4S
                      - 6S
                      - 8S
                      - 10S
                      - QS
                      - 2D
                      - 4D
                      - 6D
                      - 8D
                      - 10D
                      - QD
                      kind: invalid
                      reads_as: null
                      deadwood: 0
                      given: null
                    deadwood: 0
                    wild_rank: '7'
                    rules:
                      preset: twenty-one-card
                      fingerprint: 999fcd51d4a2
                    special_win: three_tunnelas
                    points: 0
                loser:
                  summary: Loser
                  value:
                    valid: false
                    possible: true
                    reasons:
                    - code: not_a_meld
                      message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                      group: 3
                      cards:
                      - KC
                      - 9D
                      - 7S
                      - 2H
                    groups:
                    - cards:
                      - AS
                      - 2S
                      - 3S
                      kind: pure_sequence
                      reads_as:
                      - AS
                      - 2S
                      - 3S
                      deadwood: 0
                      given: null
                    - cards:
                      - 8H
                      - 9H
                      - JK
                      kind: impure_sequence
                      reads_as:
                      - 8H
                      - 9H
                      - 10H
                      deadwood: 0
                      given: null
                    - cards:
                      - 5D
                      - 5S
                      - 5H
                      kind: set
                      reads_as:
                      - 5D
                      - 5S
                      - 5H
                      deadwood: 0
                      given: null
                    - cards:
                      - KC
                      - 9D
                      - 7S
                      - 2H
                      kind: invalid
                      reads_as: null
                      deadwood: 28
                      given: null
                    deadwood: 28
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    special_win: null
                    points: 28
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/hands/arrange:
    post:
      operationId: arrange
      tags:
      - hands
      summary: What is the best way to group these cards?
      description: Cards to group in the best way.
      requestBody:
        required: true
        description: Cards to group in the best way.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ArrangeRequest'
            examples:
              fourteen_cards:
                summary: Fourteen cards
                value:
                  wild_joker: QH
                  cards: 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD JK
                  rules: points
              special_win:
                summary: Special win
                value:
                  wild_joker: 7H
                  rules: twenty-one-card
                  cards: 2S 2S 2S 9D 9D 9D JK JK JK AS 4S 6S 8S 10S QS 2D 4D 6D 8D 10D QD
              halved:
                summary: Halved
                value:
                  wild_joker: QH
                  cards: 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD
                  had_turn: false
                  rules:
                    deal_show_half: true
              with_copy_numbers:
                summary: With copy numbers
                value:
                  wild_joker: QH
                  cards:
                  - 2H#1
                  - 3H#1
                  - 4H#1
                  - 7S#1
                  - 8S#1
                  - 9S#1
                  - JC#1
                  - JD#1
                  - 6D#1
                  - 6S#1
                  - 9C#1
                  - KH#1
                  - AD#1
                  - JK#2
      responses:
        '200':
          description: The answer of `arrange`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Arrangement'
              examples:
                fourteen_cards:
                  summary: Fourteen cards
                  value:
                    valid: false
                    possible: true
                    reasons:
                    - code: not_a_meld
                      message: AD 6D 9C is neither a sequence in one suit nor a set of one rank.
                      group: 3
                      cards:
                      - AD
                      - 6D
                      - 9C
                    groups:
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      kind: pure_sequence
                      reads_as:
                      - 2H
                      - 3H
                      - 4H
                      deadwood: 0
                      given: null
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      - 9S
                      kind: pure_sequence
                      reads_as:
                      - 6S
                      - 7S
                      - 8S
                      - 9S
                      deadwood: 0
                      given: null
                    - cards:
                      - JD
                      - JC
                      - JK
                      kind: set
                      reads_as:
                      - JD
                      - JC
                      - JS
                      deadwood: 0
                      given: null
                    - cards:
                      - AD
                      - 6D
                      - 9C
                      kind: invalid
                      reads_as: null
                      deadwood: 25
                      given: null
                    deadwood: 25
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    special_win: null
                    points: 25
                    discard: KH
                    given_discard: null
                special_win:
                  summary: Special win
                  value:
                    valid: true
                    possible: true
                    reasons: []
                    groups:
                    - cards:
                      - 2S
                      - 2S
                      - 2S
                      kind: pure_sequence
                      reads_as:
                      - 2S
                      - 2S
                      - 2S
                      deadwood: 0
                      given: null
                    - cards:
                      - 9D
                      - 9D
                      - 9D
                      kind: pure_sequence
                      reads_as:
                      - 9D
                      - 9D
                      - 9D
                      deadwood: 0
                      given: null
                    - cards:
                      - JK
                      - JK
                      - JK
                      kind: pure_sequence
                      reads_as: null
                      deadwood: 0
                      given: null
                    - cards:
                      - AS
                      - 4S
                      - 6S
                      - 8S
                      - 10S
                      - QS
                      - 2D
                      - 4D
                      - 6D
                      - 8D
                      - 10D
                      - QD
                      kind: invalid
                      reads_as: null
                      deadwood: 0
                      given: null
                    deadwood: 0
                    wild_rank: '7'
                    rules:
                      preset: twenty-one-card
                      fingerprint: 999fcd51d4a2
                    special_win: three_tunnelas
                    points: 0
                    discard: null
                    given_discard: null
                halved:
                  summary: Halved
                  value:
                    valid: false
                    possible: true
                    reasons:
                    - code: not_a_meld
                      message: KH AD 6D JD 9C JC is neither a sequence in one suit nor a set of one rank.
                      group: 2
                      cards:
                      - KH
                      - AD
                      - 6D
                      - JD
                      - 9C
                      - JC
                    groups:
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      kind: pure_sequence
                      reads_as:
                      - 2H
                      - 3H
                      - 4H
                      deadwood: 0
                      given: null
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      - 9S
                      kind: pure_sequence
                      reads_as:
                      - 6S
                      - 7S
                      - 8S
                      - 9S
                      deadwood: 0
                      given: null
                    - cards:
                      - KH
                      - AD
                      - 6D
                      - JD
                      - 9C
                      - JC
                      kind: invalid
                      reads_as: null
                      deadwood: 55
                      given: null
                    deadwood: 55
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 26e99320e938
                    special_win: null
                    points: 27
                    discard: null
                    given_discard: null
                with_copy_numbers:
                  summary: With copy numbers
                  value:
                    valid: false
                    possible: true
                    reasons:
                    - code: not_a_meld
                      message: AD 6D 9C is neither a sequence in one suit nor a set of one rank.
                      group: 3
                      cards:
                      - AD
                      - 6D
                      - 9C
                    groups:
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      kind: pure_sequence
                      reads_as:
                      - 2H
                      - 3H
                      - 4H
                      deadwood: 0
                      given:
                      - 2H#1
                      - 3H#1
                      - 4H#1
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      - 9S
                      kind: pure_sequence
                      reads_as:
                      - 6S
                      - 7S
                      - 8S
                      - 9S
                      deadwood: 0
                      given:
                      - 6S#1
                      - 7S#1
                      - 8S#1
                      - 9S#1
                    - cards:
                      - JD
                      - JC
                      - JK
                      kind: set
                      reads_as:
                      - JD
                      - JC
                      - JS
                      deadwood: 0
                      given:
                      - JD#1
                      - JC#1
                      - JK#2
                    - cards:
                      - AD
                      - 6D
                      - 9C
                      kind: invalid
                      reads_as: null
                      deadwood: 25
                      given:
                      - AD#1
                      - 6D#1
                      - 9C#1
                    deadwood: 25
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    special_win: null
                    points: 25
                    discard: KH
                    given_discard: KH#1
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/hands/advise:
    post:
      operationId: advise
      tags:
      - hands
      summary: How far is this hand from a win, what is it worth, and what is its best move?
      description: A hand in play, and what its player knows.
      requestBody:
        required: true
        description: A hand in play, and what its player knows.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdviseRequest'
            examples:
              before_drawing:
                summary: Before drawing
                value:
                  wild_joker: QH
                  cards: 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD
                  rules: points
                  seen: QH 5H
                  open_card: JS
              after_drawing:
                summary: After drawing
                value:
                  wild_joker: QH
                  cards:
                  - 2H#1
                  - 3H#1
                  - 4H#1
                  - 7S#1
                  - 8S#1
                  - 9S#1
                  - JC#1
                  - JD#1
                  - 6D#1
                  - 6S#1
                  - 9C#1
                  - KH#1
                  - AD#1
                  - JK#2
                  rules: points
                  taken: JK
              should_i_drop:
                summary: Should i drop
                value:
                  wild_joker: QH
                  cards: 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD
                  rules: points
                  open_card: JS
                  aim: points
                  players: 3
                  turns_played: 2
                  forfeited: 20
              best_for_points:
                summary: Best for points
                value:
                  wild_joker: QH
                  cards: 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD JK
                  rules: points
                  aim: points
                  players: 3
                  turns_played: 2
                  forfeited: 20
      responses:
        '200':
          description: The answer of `advise`. After drawing, it speaks of the hand without `discard`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
              examples:
                before_drawing:
                  summary: Before drawing
                  value:
                    distance: 3
                    helpful:
                    - card: AS
                      left: 2
                    - card: 5S
                      left: 2
                    - card: 6S
                      left: 1
                    - card: 9S
                      left: 1
                    - card: 10S
                      left: 2
                    - card: JS
                      left: 1
                    - card: QS
                      left: 2
                    - card: KS
                      left: 2
                    - card: AH
                      left: 2
                    - card: 5H
                      left: 1
                    - card: 6H
                      left: 2
                    - card: 9H
                      left: 2
                    - card: JH
                      left: 2
                    - card: QH
                      left: 1
                    - card: 2D
                      left: 2
                    - card: 3D
                      left: 2
                    - card: 4D
                      left: 2
                    - card: 5D
                      left: 2
                    - card: 7D
                      left: 2
                    - card: 8D
                      left: 2
                    - card: 9D
                      left: 2
                    - card: 10D
                      left: 2
                    - card: QD
                      left: 2
                    - card: KD
                      left: 2
                    - card: AC
                      left: 2
                    - card: 6C
                      left: 2
                    - card: 7C
                      left: 2
                    - card: 8C
                      left: 2
                    - card: 10C
                      left: 2
                    - card: JC
                      left: 1
                    - card: QC
                      left: 2
                    - card: KC
                      left: 2
                    - card: JK
                      left: 4
                    outs: 62
                    plan:
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      missing: 0
                      given: null
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      missing: 0
                      given: null
                    - cards:
                      - 9S
                      - 9C
                      missing: 1
                      given: null
                    - cards:
                      - JD
                      - AD
                      missing: 2
                      given: null
                    spare:
                    - KH
                    - 6D
                    - JC
                    draw: open
                    discards: []
                    discard: null
                    given_spare: null
                    given_discard: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                after_drawing:
                  summary: After drawing
                  value:
                    distance: 2
                    helpful:
                    - card: AS
                      left: 2
                    - card: 5S
                      left: 2
                    - card: 6S
                      left: 1
                    - card: 9S
                      left: 1
                    - card: 10S
                      left: 2
                    - card: JS
                      left: 2
                    - card: QS
                      left: 2
                    - card: AH
                      left: 2
                    - card: 5H
                      left: 2
                    - card: 6H
                      left: 2
                    - card: 9H
                      left: 2
                    - card: JH
                      left: 2
                    - card: QH
                      left: 2
                    - card: 2D
                      left: 2
                    - card: 3D
                      left: 2
                    - card: 4D
                      left: 2
                    - card: 5D
                      left: 2
                    - card: 7D
                      left: 2
                    - card: 8D
                      left: 2
                    - card: 9D
                      left: 2
                    - card: 10D
                      left: 2
                    - card: QD
                      left: 2
                    - card: KD
                      left: 2
                    - card: AC
                      left: 2
                    - card: 6C
                      left: 2
                    - card: 7C
                      left: 2
                    - card: 8C
                      left: 2
                    - card: 10C
                      left: 2
                    - card: JC
                      left: 1
                    - card: QC
                      left: 2
                    - card: JK
                      left: 3
                    outs: 60
                    plan:
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      missing: 0
                      given:
                      - 6S#1
                      - 7S#1
                      - 8S#1
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      missing: 0
                      given:
                      - 2H#1
                      - 3H#1
                      - 4H#1
                    - cards:
                      - 9S
                      - 9C
                      - JK
                      missing: 0
                      given:
                      - 9S#1
                      - 9C#1
                      - JK#2
                    - cards:
                      - JD
                      - AD
                      missing: 2
                      given:
                      - JD#1
                      - AD#1
                    spare:
                    - 6D
                    - JC
                    draw: null
                    discards:
                    - card: KH
                      distance: 2
                      outs: 60
                      points: 25
                    - card: AD
                      distance: 2
                      outs: 56
                      points: 25
                    - card: JD
                      distance: 2
                      outs: 50
                      points: 26
                    - card: 6D
                      distance: 2
                      outs: 49
                      points: 29
                    - card: 9C
                      distance: 2
                      outs: 48
                      points: 26
                    - card: JC
                      distance: 2
                      outs: 21
                      points: 36
                    - card: 6S
                      distance: 2
                      outs: 15
                      points: 35
                    - card: 9S
                      distance: 2
                      outs: 15
                      points: 35
                    - card: 8S
                      distance: 3
                      outs: 67
                      points: 55
                    - card: 4H
                      distance: 3
                      outs: 65
                      points: 41
                    - card: 3H
                      distance: 3
                      outs: 65
                      points: 42
                    - card: 2H
                      distance: 3
                      outs: 65
                      points: 43
                    - card: 7S
                      distance: 3
                      outs: 65
                      points: 55
                    - card: JK
                      distance: 3
                      outs: 64
                      points: 55
                    discard: KH
                    given_spare:
                    - 6D#1
                    - JC#1
                    given_discard: KH#1
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                should_i_drop:
                  summary: Should i drop
                  value:
                    distance: 3
                    helpful:
                    - card: AS
                      left: 2
                    - card: 5S
                      left: 2
                    - card: 6S
                      left: 1
                    - card: 9S
                      left: 1
                    - card: 10S
                      left: 2
                    - card: JS
                      left: 1
                    - card: QS
                      left: 2
                    - card: KS
                      left: 2
                    - card: AH
                      left: 2
                    - card: 5H
                      left: 2
                    - card: 6H
                      left: 2
                    - card: 9H
                      left: 2
                    - card: JH
                      left: 2
                    - card: QH
                      left: 2
                    - card: 2D
                      left: 2
                    - card: 3D
                      left: 2
                    - card: 4D
                      left: 2
                    - card: 5D
                      left: 2
                    - card: 7D
                      left: 2
                    - card: 8D
                      left: 2
                    - card: 9D
                      left: 2
                    - card: 10D
                      left: 2
                    - card: QD
                      left: 2
                    - card: KD
                      left: 2
                    - card: AC
                      left: 2
                    - card: 6C
                      left: 2
                    - card: 7C
                      left: 2
                    - card: 8C
                      left: 2
                    - card: 10C
                      left: 2
                    - card: JC
                      left: 1
                    - card: QC
                      left: 2
                    - card: KC
                      left: 2
                    - card: JK
                      left: 4
                    outs: 64
                    plan:
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      missing: 0
                      given: null
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      missing: 0
                      given: null
                    - cards:
                      - 9S
                      - 9C
                      missing: 1
                      given: null
                    - cards:
                      - JD
                      - AD
                      missing: 2
                      given: null
                    spare:
                    - KH
                    - 6D
                    - JC
                    draw: open
                    discards: []
                    discard: null
                    given_spare: null
                    given_discard: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    value: -4.95
                    drop: false
                best_for_points:
                  summary: Best for points
                  value:
                    distance: 2
                    helpful:
                    - card: AS
                      left: 2
                    - card: 5S
                      left: 2
                    - card: 6S
                      left: 1
                    - card: 9S
                      left: 1
                    - card: 10S
                      left: 2
                    - card: JS
                      left: 2
                    - card: QS
                      left: 2
                    - card: AH
                      left: 2
                    - card: 5H
                      left: 2
                    - card: 6H
                      left: 2
                    - card: 9H
                      left: 2
                    - card: JH
                      left: 2
                    - card: QH
                      left: 2
                    - card: 2D
                      left: 2
                    - card: 3D
                      left: 2
                    - card: 4D
                      left: 2
                    - card: 5D
                      left: 2
                    - card: 7D
                      left: 2
                    - card: 8D
                      left: 2
                    - card: 9D
                      left: 2
                    - card: 10D
                      left: 2
                    - card: QD
                      left: 2
                    - card: KD
                      left: 2
                    - card: AC
                      left: 2
                    - card: 6C
                      left: 2
                    - card: 7C
                      left: 2
                    - card: 8C
                      left: 2
                    - card: 10C
                      left: 2
                    - card: JC
                      left: 1
                    - card: QC
                      left: 2
                    - card: JK
                      left: 3
                    outs: 60
                    plan:
                    - cards:
                      - 6S
                      - 7S
                      - 8S
                      missing: 0
                      given: null
                    - cards:
                      - 2H
                      - 3H
                      - 4H
                      missing: 0
                      given: null
                    - cards:
                      - 9S
                      - 9C
                      - JK
                      missing: 0
                      given: null
                    - cards:
                      - JD
                      - AD
                      missing: 2
                      given: null
                    spare:
                    - 6D
                    - JC
                    draw: null
                    discards:
                    - card: KH
                      distance: 2
                      outs: 60
                      points: 25
                      value: -0.29
                    - card: AD
                      distance: 2
                      outs: 56
                      points: 25
                      value: -1.05
                    - card: JD
                      distance: 2
                      outs: 50
                      points: 26
                      value: -2.86
                    - card: 9C
                      distance: 2
                      outs: 48
                      points: 26
                      value: -3.28
                    - card: 6D
                      distance: 2
                      outs: 49
                      points: 29
                      value: -4.89
                    - card: JC
                      distance: 2
                      outs: 21
                      points: 36
                      value: -16.52
                    - card: 6S
                      distance: 2
                      outs: 15
                      points: 35
                      value: -17.96
                    - card: 9S
                      distance: 2
                      outs: 15
                      points: 35
                      value: -17.96
                    - card: 4H
                      distance: 3
                      outs: 65
                      points: 41
                      value: -22.75
                    - card: 3H
                      distance: 3
                      outs: 65
                      points: 42
                      value: -23.4
                    - card: 2H
                      distance: 3
                      outs: 65
                      points: 43
                      value: -24.04
                    - card: 8S
                      distance: 3
                      outs: 67
                      points: 55
                      value: -31.68
                    - card: 7S
                      distance: 3
                      outs: 65
                      points: 55
                      value: -31.8
                    - card: JK
                      distance: 3
                      outs: 64
                      points: 55
                      value: -38.64
                    discard: KH
                    given_spare: null
                    given_discard: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    value: -0.29
                    drop: null
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/penalties:
    post:
      operationId: penalty
      tags:
      - hands
      summary: What does this drop, absence or wrong show cost?
      description: A drop, an absence or a wrong show.
      requestBody:
        required: true
        description: A drop, an absence or a wrong show.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PenaltyRequest'
            examples:
              drop:
                summary: Drop
                value:
                  event: drop
                  turns_played: 2
                  has_drawn: false
                  rules: pool-201
              missed_turns:
                summary: Missed turns
                value:
                  event: missed_turns
                  missed_turns: 3
      responses:
        '200':
          description: The answer of `penalty`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Penalty'
              examples:
                drop:
                  summary: Drop
                  value:
                    applied: middle_drop
                    penalty: 50
                    rules:
                      preset: pool-201
                      fingerprint: d43225ca6868
                missed_turns:
                  summary: Missed turns
                  value:
                    applied: missed_turns
                    penalty: 40
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/deals/score:
    post:
      operationId: score_deal
      tags:
      - deals
      summary: Who won this deal, and what does everyone score?
      description: A finished deal to score.
      requestBody:
        required: true
        description: A finished deal to score.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScoreDealRequest'
            examples:
              three_players:
                summary: Three players
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    outcome: declared
                    groups: 4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH
                  - id: bala
                    outcome: lost
                    groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
                    had_turn: true
                  - id: chitra
                    outcome: lost
                    cards: 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD
                  rules: points
              special_win:
                summary: Special win
                value:
                  wild_joker: 7H
                  rules: twenty-one-card
                  players:
                  - id: 1
                    outcome: declared
                    groups: 2S 2S 2S | 9D 9D 9D | JK JK JK | AS 4S 6S 8S 10S QS 2D 4D 6D 8D 10D QD
                  - id: 2
                    outcome: first_drop
      responses:
        '200':
          description: The answer of `score_deal`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealScore'
              examples:
                three_players:
                  summary: Three players
                  value:
                    winner: asha
                    points:
                      asha: 0
                      bala: 28
                      chitra: 55
                    players:
                    - id: asha
                      outcome: won
                      points: 0
                      hand:
                        valid: true
                        reasons: []
                        groups:
                        - cards:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          kind: pure_sequence
                          reads_as:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          deadwood: 0
                          given: null
                        - cards:
                          - KS
                          - QS
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - KS
                          - QS
                          - AS
                          deadwood: 0
                          given: null
                        - cards:
                          - 2D
                          - 3D
                          - 4D
                          kind: pure_sequence
                          reads_as:
                          - 2D
                          - 3D
                          - 4D
                          deadwood: 0
                          given: null
                        - cards:
                          - 10H
                          - 10D
                          - QH
                          kind: set
                          reads_as:
                          - 10H
                          - 10D
                          - 10S
                          deadwood: 0
                          given: null
                        deadwood: 0
                        special_win: null
                    - id: bala
                      outcome: lost
                      points: 28
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                          group: 3
                          cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                        groups:
                        - cards:
                          - AS
                          - 2S
                          - 3S
                          kind: pure_sequence
                          reads_as:
                          - AS
                          - 2S
                          - 3S
                          deadwood: 0
                          given: null
                        - cards:
                          - 8H
                          - 9H
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - 8H
                          - 9H
                          - 10H
                          deadwood: 0
                          given: null
                        - cards:
                          - 5D
                          - 5S
                          - 5H
                          kind: set
                          reads_as:
                          - 5D
                          - 5S
                          - 5H
                          deadwood: 0
                          given: null
                        - cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                          kind: invalid
                          reads_as: null
                          deadwood: 28
                          given: null
                        deadwood: 28
                        special_win: null
                    - id: chitra
                      outcome: lost
                      points: 55
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KH AD 6D JD 9C JC is neither a sequence in one suit nor a set of one
                            rank.
                          group: 2
                          cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                        groups:
                        - cards:
                          - 2H
                          - 3H
                          - 4H
                          kind: pure_sequence
                          reads_as:
                          - 2H
                          - 3H
                          - 4H
                          deadwood: 0
                          given: null
                        - cards:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          kind: pure_sequence
                          reads_as:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          deadwood: 0
                          given: null
                        - cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                          kind: invalid
                          reads_as: null
                          deadwood: 55
                          given: null
                        deadwood: 55
                        special_win: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    leavers: []
                special_win:
                  summary: Special win
                  value:
                    winner: '1'
                    points:
                      '1': 0
                      '2': 30
                    players:
                    - id: '1'
                      outcome: won
                      points: 0
                      hand:
                        valid: true
                        reasons: []
                        groups:
                        - cards:
                          - 2S
                          - 2S
                          - 2S
                          kind: pure_sequence
                          reads_as:
                          - 2S
                          - 2S
                          - 2S
                          deadwood: 0
                          given: null
                        - cards:
                          - 9D
                          - 9D
                          - 9D
                          kind: pure_sequence
                          reads_as:
                          - 9D
                          - 9D
                          - 9D
                          deadwood: 0
                          given: null
                        - cards:
                          - JK
                          - JK
                          - JK
                          kind: pure_sequence
                          reads_as: null
                          deadwood: 0
                          given: null
                        - cards:
                          - AS
                          - 4S
                          - 6S
                          - 8S
                          - 10S
                          - QS
                          - 2D
                          - 4D
                          - 6D
                          - 8D
                          - 10D
                          - QD
                          kind: invalid
                          reads_as: null
                          deadwood: 0
                          given: null
                        deadwood: 0
                        special_win: three_tunnelas
                    - id: '2'
                      outcome: first_drop
                      points: 30
                      hand: null
                    wild_rank: '7'
                    rules:
                      preset: twenty-one-card
                      fingerprint: 999fcd51d4a2
                    leavers: []
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/deals/shuffle:
    post:
      operationId: shuffle
      tags:
      - deals
      summary: What deal does this seed give?
      description: A deal to make from a seed.
      requestBody:
        required: true
        description: A deal to make from a seed.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShuffleRequest'
            examples:
              seeded:
                summary: Seeded
                value:
                  players:
                  - asha
                  - bala
                  seed: table-7
                  toss: true
                  rules: points
              house_rules:
                summary: House rules
                value:
                  players:
                  - asha
                  - bala
                  seed: table-7
                  toss: true
                  rules:
                    first_drop: 25
      responses:
        '200':
          description: The answer of `shuffle`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Shuffle'
              examples:
                seeded:
                  summary: Seeded
                  value:
                    seed: table-7
                    toss:
                      asha: 7H
                      bala: 2D
                    players:
                    - id: asha
                      cards:
                      - JC
                      - 9S
                      - 9D
                      - 5C
                      - 9H
                      - AD
                      - 9C
                      - 6S
                      - 3C
                      - 3C
                      - 8C
                      - 8S
                      - 3S
                    - id: bala
                      cards:
                      - 9H
                      - 5S
                      - KS
                      - 4C
                      - 4C
                      - 10S
                      - QS
                      - QH
                      - 10H
                      - 4H
                      - 5H
                      - 5C
                      - 8S
                    wild_joker: 7C
                    open_card: KS
                    stock:
                    - 10C
                    - 4S
                    - 2H
                    - 10C
                    - JC
                    - 2S
                    - 2H
                    - 8D
                    - 2C
                    - 7D
                    - 8D
                    - 10S
                    - KH
                    - 8H
                    - 9D
                    - 3S
                    - 7C
                    - KD
                    - 9C
                    - KC
                    - QS
                    - 2D
                    - 7H
                    - JK
                    - 10H
                    - 5D
                    - 7S
                    - 8H
                    - QH
                    - QD
                    - 8C
                    - 5S
                    - QC
                    - KH
                    - 3H
                    - 3D
                    - KC
                    - 6C
                    - JH
                    - 4D
                    - 7D
                    - 5D
                    - 5H
                    - 4S
                    - JH
                    - 2S
                    - AD
                    - 7S
                    - AC
                    - 10D
                    - JK
                    - 6S
                    - JD
                    - 2C
                    - AH
                    - QD
                    - 3H
                    - JS
                    - 6H
                    - JS
                    - 6H
                    - QC
                    - JK
                    - 6D
                    - JD
                    - AC
                    - 2D
                    - 10D
                    - 3D
                    - AS
                    - KD
                    - AH
                    - 4H
                    - AS
                    - 6C
                    - 4D
                    - 7H
                    - 6D
                    - JK
                    - 9S
                    - 7C
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                house_rules:
                  summary: House rules
                  value:
                    seed: table-7
                    toss:
                      asha: 7H
                      bala: 2D
                    players:
                    - id: asha
                      cards:
                      - JC
                      - 9S
                      - 9D
                      - 5C
                      - 9H
                      - AD
                      - 9C
                      - 6S
                      - 3C
                      - 3C
                      - 8C
                      - 8S
                      - 3S
                    - id: bala
                      cards:
                      - 9H
                      - 5S
                      - KS
                      - 4C
                      - 4C
                      - 10S
                      - QS
                      - QH
                      - 10H
                      - 4H
                      - 5H
                      - 5C
                      - 8S
                    wild_joker: 7C
                    open_card: KS
                    stock:
                    - 10C
                    - 4S
                    - 2H
                    - 10C
                    - JC
                    - 2S
                    - 2H
                    - 8D
                    - 2C
                    - 7D
                    - 8D
                    - 10S
                    - KH
                    - 8H
                    - 9D
                    - 3S
                    - 7C
                    - KD
                    - 9C
                    - KC
                    - QS
                    - 2D
                    - 7H
                    - JK
                    - 10H
                    - 5D
                    - 7S
                    - 8H
                    - QH
                    - QD
                    - 8C
                    - 5S
                    - QC
                    - KH
                    - 3H
                    - 3D
                    - KC
                    - 6C
                    - JH
                    - 4D
                    - 7D
                    - 5D
                    - 5H
                    - 4S
                    - JH
                    - 2S
                    - AD
                    - 7S
                    - AC
                    - 10D
                    - JK
                    - 6S
                    - JD
                    - 2C
                    - AH
                    - QD
                    - 3H
                    - JS
                    - 6H
                    - JS
                    - 6H
                    - QC
                    - JK
                    - 6D
                    - JD
                    - AC
                    - 2D
                    - 10D
                    - 3D
                    - AS
                    - KD
                    - AH
                    - 4H
                    - AS
                    - 6C
                    - 4D
                    - 7H
                    - 6D
                    - JK
                    - 9S
                    - 7C
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 1a70940af401
                      changes:
                        first_drop: 25
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/deals/replay:
    post:
      operationId: replay
      tags:
      - deals
      summary: Was every move legal, and how did the deal end?
      description: A deal's log to check.
      requestBody:
        required: true
        description: A deal's log to check.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRequest'
            examples:
              dropped:
                summary: Dropped
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    cards: 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
                  - id: bala
                    cards: AS 2S 3S 8H 9H JK 5D 5S 5H KC 9D 7S 2H
                  open_card: 4D
                  moves:
                  - move: drop
                    player: asha
              won:
                summary: Won
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    cards: 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
                  - id: bala
                    cards: AS 2S 3S 8H 9H JK 5D 5S 5H KC 9D 7S 2H
                  open_card: 4D
                  moves:
                  - move: draw
                    player: asha
                    from: open
                    card: 4D
                  - move: declare
                    player: asha
                    card: 8S
                    groups: 4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH
                  - move: show
                    player: bala
                    groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
                  rules: points
              under_way:
                summary: Under way
                value:
                  seed: table-7
                  toss:
                    asha: 7H
                    bala: 2D
                  players:
                  - id: asha
                    cards:
                    - JC
                    - 9S
                    - 9D
                    - 5C
                    - 9H
                    - AD
                    - 9C
                    - 6S
                    - 3C
                    - 3C
                    - 8C
                    - 8S
                    - 3S
                  - id: bala
                    cards:
                    - 9H
                    - 5S
                    - KS
                    - 4C
                    - 4C
                    - 10S
                    - QS
                    - QH
                    - 10H
                    - 4H
                    - 5H
                    - 5C
                    - 8S
                  wild_joker: 7C
                  open_card: KS
                  stock:
                  - 10C
                  - 4S
                  - 2H
                  - 10C
                  - JC
                  - 2S
                  - 2H
                  - 8D
                  - 2C
                  - 7D
                  - 8D
                  - 10S
                  - KH
                  - 8H
                  - 9D
                  - 3S
                  - 7C
                  - KD
                  - 9C
                  - KC
                  - QS
                  - 2D
                  - 7H
                  - JK
                  - 10H
                  - 5D
                  - 7S
                  - 8H
                  - QH
                  - QD
                  - 8C
                  - 5S
                  - QC
                  - KH
                  - 3H
                  - 3D
                  - KC
                  - 6C
                  - JH
                  - 4D
                  - 7D
                  - 5D
                  - 5H
                  - 4S
                  - JH
                  - 2S
                  - AD
                  - 7S
                  - AC
                  - 10D
                  - JK
                  - 6S
                  - JD
                  - 2C
                  - AH
                  - QD
                  - 3H
                  - JS
                  - 6H
                  - JS
                  - 6H
                  - QC
                  - JK
                  - 6D
                  - JD
                  - AC
                  - 2D
                  - 10D
                  - 3D
                  - AS
                  - KD
                  - AH
                  - 4H
                  - AS
                  - 6C
                  - 4D
                  - 7H
                  - 6D
                  - JK
                  - 9S
                  - 7C
                  wild_rank: '7'
                  rules:
                    preset: points
                    fingerprint: 44136fa355b3
                  moves:
                  - move: timeout
                    player: asha
                    time: '2026-03-01T18:30:00Z'
                    auto: true
                  view: bala
              under_house_rules:
                summary: Under house rules
                value:
                  seed: table-7
                  toss:
                    asha: 7H
                    bala: 2D
                  players:
                  - id: asha
                    cards:
                    - JC
                    - 9S
                    - 9D
                    - 5C
                    - 9H
                    - AD
                    - 9C
                    - 6S
                    - 3C
                    - 3C
                    - 8C
                    - 8S
                    - 3S
                  - id: bala
                    cards:
                    - 9H
                    - 5S
                    - KS
                    - 4C
                    - 4C
                    - 10S
                    - QS
                    - QH
                    - 10H
                    - 4H
                    - 5H
                    - 5C
                    - 8S
                  wild_joker: 7C
                  open_card: KS
                  stock:
                  - 10C
                  - 4S
                  - 2H
                  - 10C
                  - JC
                  - 2S
                  - 2H
                  - 8D
                  - 2C
                  - 7D
                  - 8D
                  - 10S
                  - KH
                  - 8H
                  - 9D
                  - 3S
                  - 7C
                  - KD
                  - 9C
                  - KC
                  - QS
                  - 2D
                  - 7H
                  - JK
                  - 10H
                  - 5D
                  - 7S
                  - 8H
                  - QH
                  - QD
                  - 8C
                  - 5S
                  - QC
                  - KH
                  - 3H
                  - 3D
                  - KC
                  - 6C
                  - JH
                  - 4D
                  - 7D
                  - 5D
                  - 5H
                  - 4S
                  - JH
                  - 2S
                  - AD
                  - 7S
                  - AC
                  - 10D
                  - JK
                  - 6S
                  - JD
                  - 2C
                  - AH
                  - QD
                  - 3H
                  - JS
                  - 6H
                  - JS
                  - 6H
                  - QC
                  - JK
                  - 6D
                  - JD
                  - AC
                  - 2D
                  - 10D
                  - 3D
                  - AS
                  - KD
                  - AH
                  - 4H
                  - AS
                  - 6C
                  - 4D
                  - 7H
                  - 6D
                  - JK
                  - 9S
                  - 7C
                  wild_rank: '7'
                  rules:
                    preset: points
                    fingerprint: 1a70940af401
                    changes:
                      first_drop: 25
                  moves: []
              early_reshuffle:
                summary: Early reshuffle
                value:
                  wild_joker: 7C
                  players:
                  - id: asha
                    cards:
                    - JC
                    - 9S
                    - 9D
                    - 5C
                    - 9H
                    - AD
                    - 9C
                    - 6S
                    - 3C
                    - 3C
                    - 8C
                    - 8S
                    - 3S
                  - id: bala
                    cards:
                    - 9H
                    - 5S
                    - KS
                    - 4C
                    - 4C
                    - 10S
                    - QS
                    - QH
                    - 10H
                    - 4H
                    - 5H
                    - 5C
                    - 8S
                  open_card: KS
                  stock:
                  - 10C
                  - 4S
                  - 2H
                  - 10C
                  - JC
                  - 2S
                  - 2H
                  - 8D
                  - 2C
                  - 7D
                  - 8D
                  - 10S
                  - KH
                  - 8H
                  - 9D
                  - 3S
                  - 7C
                  - KD
                  - 9C
                  - KC
                  - QS
                  - 2D
                  - 7H
                  - JK
                  - 10H
                  - 5D
                  - 7S
                  - 8H
                  - QH
                  - QD
                  - 8C
                  - 5S
                  - QC
                  - KH
                  - 3H
                  - 3D
                  - KC
                  - 6C
                  - JH
                  - 4D
                  - 7D
                  - 5D
                  - 5H
                  - 4S
                  - JH
                  - 2S
                  - AD
                  - 7S
                  - AC
                  - 10D
                  - JK
                  - 6S
                  - JD
                  - 2C
                  - AH
                  - QD
                  - 3H
                  - JS
                  - 6H
                  - JS
                  - 6H
                  - QC
                  - JK
                  - 6D
                  - JD
                  - AC
                  - 2D
                  - 10D
                  - 3D
                  - AS
                  - KD
                  - AH
                  - 4H
                  - AS
                  - 6C
                  - 4D
                  - 7H
                  - 6D
                  - JK
                  - 9S
                  - 7C
                  moves:
                  - move: reshuffle
                    stock: 7C 9S JK 6D 7H 4D 6C AS 4H AH KD AS 3D 10D 2D AC JD 6D JK QC 6H JS 6H JS 3H
                      QD AH 2C JD 6S JK 10D AC 7S AD 2S JH 4S 5H 5D 7D 4D JH 6C KC 3D 3H KH QC 5S 8C QD
                      QH 8H 7S 5D 10H JK 7H 2D QS KC 9C KD 7C 3S 9D 8H KH 10S 8D 7D 2C 8D 2H 2S JC 10C
                      2H 4S 10C
      responses:
        '200':
          description: The answer of `replay`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
              examples:
                dropped:
                  summary: Dropped
                  value:
                    legal: true
                    violation: null
                    finished: true
                    result:
                      winner: bala
                      points:
                        asha: 20
                        bala: 0
                      players:
                      - id: asha
                        outcome: first_drop
                        points: 20
                        hand: null
                      - id: bala
                        outcome: won
                        points: 0
                        hand: null
                      wild_rank: Q
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      leavers: []
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: over
                      turn: null
                      open_card: 4D
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - 4C
                        - 5C
                        - 6C
                        - 7C
                        - KS
                        - QS
                        - JK
                        - 2D
                        - 3D
                        - 8S
                        - 10H
                        - 10D
                        - QH
                        out: first_drop
                        turns_played: 1
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - AS
                        - 2S
                        - 3S
                        - 8H
                        - 9H
                        - JK
                        - 5D
                        - 5S
                        - 5H
                        - KC
                        - 9D
                        - 7S
                        - 2H
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed: []
                    view: null
                    unverified_reshuffles: 0
                won:
                  summary: Won
                  value:
                    legal: true
                    violation: null
                    finished: true
                    result:
                      winner: asha
                      points:
                        asha: 0
                        bala: 28
                      players:
                      - id: asha
                        outcome: won
                        points: 0
                        hand:
                          valid: true
                          reasons: []
                          groups:
                          - cards:
                            - 4C
                            - 5C
                            - 6C
                            - 7C
                            kind: pure_sequence
                            reads_as:
                            - 4C
                            - 5C
                            - 6C
                            - 7C
                            deadwood: 0
                            given: null
                          - cards:
                            - KS
                            - QS
                            - JK
                            kind: impure_sequence
                            reads_as:
                            - KS
                            - QS
                            - AS
                            deadwood: 0
                            given: null
                          - cards:
                            - 2D
                            - 3D
                            - 4D
                            kind: pure_sequence
                            reads_as:
                            - 2D
                            - 3D
                            - 4D
                            deadwood: 0
                            given: null
                          - cards:
                            - 10H
                            - 10D
                            - QH
                            kind: set
                            reads_as:
                            - 10H
                            - 10D
                            - 10S
                            deadwood: 0
                            given: null
                          deadwood: 0
                          special_win: null
                      - id: bala
                        outcome: lost
                        points: 28
                        hand:
                          valid: false
                          reasons:
                          - code: not_a_meld
                            message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                            group: 3
                            cards:
                            - KC
                            - 9D
                            - 7S
                            - 2H
                          groups:
                          - cards:
                            - AS
                            - 2S
                            - 3S
                            kind: pure_sequence
                            reads_as:
                            - AS
                            - 2S
                            - 3S
                            deadwood: 0
                            given: null
                          - cards:
                            - 8H
                            - 9H
                            - JK
                            kind: impure_sequence
                            reads_as:
                            - 8H
                            - 9H
                            - 10H
                            deadwood: 0
                            given: null
                          - cards:
                            - 5D
                            - 5S
                            - 5H
                            kind: set
                            reads_as:
                            - 5D
                            - 5S
                            - 5H
                            deadwood: 0
                            given: null
                          - cards:
                            - KC
                            - 9D
                            - 7S
                            - 2H
                            kind: invalid
                            reads_as: null
                            deadwood: 28
                            given: null
                          deadwood: 28
                          special_win: null
                      wild_rank: Q
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      leavers: []
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: over
                      turn: null
                      open_card: 8S
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - 4C
                        - 5C
                        - 6C
                        - 7C
                        - KS
                        - QS
                        - JK
                        - 2D
                        - 3D
                        - 10H
                        - 10D
                        - QH
                        - 4D
                        out: null
                        turns_played: 1
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - AS
                        - 2S
                        - 3S
                        - 8H
                        - 9H
                        - JK
                        - 5D
                        - 5S
                        - 5H
                        - KC
                        - 9D
                        - 7S
                        - 2H
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed: []
                    view: null
                    unverified_reshuffles: 0
                under_way:
                  summary: Under way
                  value:
                    legal: true
                    violation: null
                    finished: false
                    result: null
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: draw
                      turn: bala
                      open_card: KS
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        out: null
                        turns_played: 1
                        missed_turns: 1
                        reasons: []
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view:
                      wild_joker: 7C
                      cards:
                      - 9H
                      - 5S
                      - KS
                      - 4C
                      - 4C
                      - 10S
                      - QS
                      - QH
                      - 10H
                      - 4H
                      - 5H
                      - 5C
                      - 8S
                      seen:
                      - 7C
                      open_card: KS
                      rules:
                        preset: points
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 80
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 80
                        drops_allowed: true
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      players: 2
                      turns_played: 0
                      forfeited: 0
                    unverified_reshuffles: 0
                under_house_rules:
                  summary: Under house rules
                  value:
                    legal: true
                    violation: null
                    finished: false
                    result: null
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 1a70940af401
                    state:
                      phase: draw
                      turn: asha
                      open_card: KS
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view: null
                    unverified_reshuffles: 0
                early_reshuffle:
                  summary: Early reshuffle
                  value:
                    legal: false
                    violation:
                      move: 0
                      code: early_reshuffle
                      message: The stock still has 80 cards.
                    finished: false
                    result: null
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: draw
                      turn: asha
                      open_card: KS
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view: null
                    unverified_reshuffles: 0
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/deals/play:
    post:
      operationId: play
      tags:
      - deals
      summary: How does this seed's deal stand after these moves, and what may each player see?
      description: A deal from a seed, and the players' moves so far.
      requestBody:
        required: true
        description: A deal from a seed, and the players' moves so far.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayRequest'
            examples:
              under_way:
                summary: Under way
                value:
                  players:
                  - asha
                  - bala
                  seed: table-7
                  toss: true
                  rules: points
                  moves:
                  - move: draw
                    player: asha
                    from: stock
                    time: '18:30:04'
                    auto: false
              for_a_reconnect:
                summary: For a reconnect
                value:
                  players:
                  - asha
                  - bala
                  seed: table-7
                  toss: true
                  rules: points
                  again: true
              no_throwing_back:
                summary: No throwing back
                value:
                  players:
                  - asha
                  - bala
                  seed: table-7
                  toss: true
                  rules:
                    throw_back: false
                  moves:
                  - move: draw
                    player: asha
                    from: open
              wrong_show:
                summary: Wrong show
                value:
                  players:
                  - asha
                  - bala
                  seed: table-7
                  toss: true
                  rules: points
                  moves:
                  - move: draw
                    player: asha
                    from: stock
                    time: '18:30:04'
                    auto: false
                  - move: declare
                    player: asha
                    card: 10C
                    groups:
                    - - JC
                      - 9S
                      - 9D
                      - 5C
                      - 9H
                      - AD
                      - 9C
                      - 6S
                      - 3C
                      - 3C
                      - 8C
                      - 8S
                      - 3S
      responses:
        '200':
          description: The answer of `play`. Only `seats` is for the players, and each only their own.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Play'
              examples:
                under_way:
                  summary: Under way
                  value:
                    legal: true
                    violation: null
                    waiting_for:
                    - asha
                    finished: false
                    result: null
                    last_move:
                      valid: null
                      reasons: []
                      applied: none
                      timed_out: false
                      reshuffled: false
                      finished: false
                    seats:
                      asha:
                        wild_joker: 7C
                        phase: discard
                        turn: asha
                        winner: null
                        open_pile:
                        - KS
                        stock_left: 79
                        players:
                        - id: asha
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: true
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        - 10C
                        allowed:
                        - move: discard
                          from: null
                        - move: declare
                          from: null
                        - move: timeout
                          from: null
                        - move: leave
                          from: null
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - JC
                          - 9S
                          - 9D
                          - 5C
                          - 9H
                          - AD
                          - 9C
                          - 6S
                          - 3C
                          - 3C
                          - 8C
                          - 8S
                          - 3S
                          - 10C
                          seen:
                          - 7C
                          open_card: KS
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: true
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 0
                        last_move:
                          move: draw
                          player: asha
                          from: stock
                          card: 10C
                        drop_cost: 40
                        result: null
                      bala:
                        wild_joker: 7C
                        phase: discard
                        turn: asha
                        winner: null
                        open_pile:
                        - KS
                        stock_left: 79
                        players:
                        - id: asha
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: true
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        allowed:
                        - move: leave
                          from: null
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - 9H
                          - 5S
                          - KS
                          - 4C
                          - 4C
                          - 10S
                          - QS
                          - QH
                          - 10H
                          - 4H
                          - 5H
                          - 5C
                          - 8S
                          seen:
                          - 7C
                          open_card: KS
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: true
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 0
                        last_move:
                          move: draw
                          player: asha
                          from: stock
                          card: null
                        drop_cost: 20
                        result: null
                    replay:
                      seed: table-7
                      toss:
                        asha: 7H
                        bala: 2D
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                      wild_joker: 7C
                      open_card: KS
                      stock:
                      - 10C
                      - 4S
                      - 2H
                      - 10C
                      - JC
                      - 2S
                      - 2H
                      - 8D
                      - 2C
                      - 7D
                      - 8D
                      - 10S
                      - KH
                      - 8H
                      - 9D
                      - 3S
                      - 7C
                      - KD
                      - 9C
                      - KC
                      - QS
                      - 2D
                      - 7H
                      - JK
                      - 10H
                      - 5D
                      - 7S
                      - 8H
                      - QH
                      - QD
                      - 8C
                      - 5S
                      - QC
                      - KH
                      - 3H
                      - 3D
                      - KC
                      - 6C
                      - JH
                      - 4D
                      - 7D
                      - 5D
                      - 5H
                      - 4S
                      - JH
                      - 2S
                      - AD
                      - 7S
                      - AC
                      - 10D
                      - JK
                      - 6S
                      - JD
                      - 2C
                      - AH
                      - QD
                      - 3H
                      - JS
                      - 6H
                      - JS
                      - 6H
                      - QC
                      - JK
                      - 6D
                      - JD
                      - AC
                      - 2D
                      - 10D
                      - 3D
                      - AS
                      - KD
                      - AH
                      - 4H
                      - AS
                      - 6C
                      - 4D
                      - 7H
                      - 6D
                      - JK
                      - 9S
                      - 7C
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      moves:
                      - move: draw
                        player: asha
                        from: stock
                        card: 10C
                        time: '18:30:04'
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                for_a_reconnect:
                  summary: For a reconnect
                  value:
                    legal: true
                    violation: null
                    waiting_for:
                    - asha
                    finished: false
                    result: null
                    last_move: null
                    seats:
                      asha:
                        wild_joker: 7C
                        phase: draw
                        turn: asha
                        winner: null
                        open_pile:
                        - KS
                        stock_left: 80
                        players:
                        - id: asha
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: true
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        allowed:
                        - move: draw
                          from: stock
                        - move: draw
                          from: open
                        - move: drop
                          from: null
                        - move: miss
                          from: null
                        - move: timeout
                          from: null
                        - move: leave
                          from: null
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - JC
                          - 9S
                          - 9D
                          - 5C
                          - 9H
                          - AD
                          - 9C
                          - 6S
                          - 3C
                          - 3C
                          - 8C
                          - 8S
                          - 3S
                          seen:
                          - 7C
                          open_card: KS
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: true
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 0
                        last_move: null
                        drop_cost: 20
                        result: null
                      bala:
                        wild_joker: 7C
                        phase: draw
                        turn: asha
                        winner: null
                        open_pile:
                        - KS
                        stock_left: 80
                        players:
                        - id: asha
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: true
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        allowed:
                        - move: leave
                          from: null
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - 9H
                          - 5S
                          - KS
                          - 4C
                          - 4C
                          - 10S
                          - QS
                          - QH
                          - 10H
                          - 4H
                          - 5H
                          - 5C
                          - 8S
                          seen:
                          - 7C
                          open_card: KS
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: true
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 0
                        last_move: null
                        drop_cost: 20
                        result: null
                    replay:
                      seed: table-7
                      toss:
                        asha: 7H
                        bala: 2D
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                      wild_joker: 7C
                      open_card: KS
                      stock:
                      - 10C
                      - 4S
                      - 2H
                      - 10C
                      - JC
                      - 2S
                      - 2H
                      - 8D
                      - 2C
                      - 7D
                      - 8D
                      - 10S
                      - KH
                      - 8H
                      - 9D
                      - 3S
                      - 7C
                      - KD
                      - 9C
                      - KC
                      - QS
                      - 2D
                      - 7H
                      - JK
                      - 10H
                      - 5D
                      - 7S
                      - 8H
                      - QH
                      - QD
                      - 8C
                      - 5S
                      - QC
                      - KH
                      - 3H
                      - 3D
                      - KC
                      - 6C
                      - JH
                      - 4D
                      - 7D
                      - 5D
                      - 5H
                      - 4S
                      - JH
                      - 2S
                      - AD
                      - 7S
                      - AC
                      - 10D
                      - JK
                      - 6S
                      - JD
                      - 2C
                      - AH
                      - QD
                      - 3H
                      - JS
                      - 6H
                      - JS
                      - 6H
                      - QC
                      - JK
                      - 6D
                      - JD
                      - AC
                      - 2D
                      - 10D
                      - 3D
                      - AS
                      - KD
                      - AH
                      - 4H
                      - AS
                      - 6C
                      - 4D
                      - 7H
                      - 6D
                      - JK
                      - 9S
                      - 7C
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      moves: []
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                no_throwing_back:
                  summary: No throwing back
                  value:
                    legal: true
                    violation: null
                    waiting_for:
                    - asha
                    finished: false
                    result: null
                    last_move:
                      valid: null
                      reasons: []
                      applied: none
                      timed_out: false
                      reshuffled: false
                      finished: false
                    seats:
                      asha:
                        wild_joker: 7C
                        phase: discard
                        turn: asha
                        winner: null
                        open_pile: []
                        stock_left: 80
                        players:
                        - id: asha
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: false
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        - KS
                        allowed:
                        - move: discard
                          from: null
                        - move: declare
                          from: null
                        - move: timeout
                          from: null
                        - move: leave
                          from: null
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - JC
                          - 9S
                          - 9D
                          - 5C
                          - 9H
                          - AD
                          - 9C
                          - 6S
                          - 3C
                          - 3C
                          - 8C
                          - 8S
                          - 3S
                          - KS
                          seen:
                          - 7C
                          open_card: null
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: false
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 0
                          taken: KS
                        last_move:
                          move: draw
                          player: asha
                          from: open
                          card: KS
                        drop_cost: 40
                        result: null
                      bala:
                        wild_joker: 7C
                        phase: discard
                        turn: asha
                        winner: null
                        open_pile: []
                        stock_left: 80
                        players:
                        - id: asha
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: false
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        allowed:
                        - move: leave
                          from: null
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - 9H
                          - 5S
                          - KS
                          - 4C
                          - 4C
                          - 10S
                          - QS
                          - QH
                          - 10H
                          - 4H
                          - 5H
                          - 5C
                          - 8S
                          seen:
                          - KS
                          - 7C
                          open_card: null
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: false
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 0
                        last_move:
                          move: draw
                          player: asha
                          from: open
                          card: KS
                        drop_cost: 20
                        result: null
                    replay:
                      seed: table-7
                      toss:
                        asha: 7H
                        bala: 2D
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                      wild_joker: 7C
                      open_card: KS
                      stock:
                      - 10C
                      - 4S
                      - 2H
                      - 10C
                      - JC
                      - 2S
                      - 2H
                      - 8D
                      - 2C
                      - 7D
                      - 8D
                      - 10S
                      - KH
                      - 8H
                      - 9D
                      - 3S
                      - 7C
                      - KD
                      - 9C
                      - KC
                      - QS
                      - 2D
                      - 7H
                      - JK
                      - 10H
                      - 5D
                      - 7S
                      - 8H
                      - QH
                      - QD
                      - 8C
                      - 5S
                      - QC
                      - KH
                      - 3H
                      - 3D
                      - KC
                      - 6C
                      - JH
                      - 4D
                      - 7D
                      - 5D
                      - 5H
                      - 4S
                      - JH
                      - 2S
                      - AD
                      - 7S
                      - AC
                      - 10D
                      - JK
                      - 6S
                      - JD
                      - 2C
                      - AH
                      - QD
                      - 3H
                      - JS
                      - 6H
                      - JS
                      - 6H
                      - QC
                      - JK
                      - 6D
                      - JD
                      - AC
                      - 2D
                      - 10D
                      - 3D
                      - AS
                      - KD
                      - AH
                      - 4H
                      - AS
                      - 6C
                      - 4D
                      - 7H
                      - 6D
                      - JK
                      - 9S
                      - 7C
                      rules:
                        preset: points
                        fingerprint: d65945aca808
                        changes:
                          throw_back: false
                      moves:
                      - move: draw
                        player: asha
                        from: open
                        card: KS
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: d65945aca808
                wrong_show:
                  summary: Wrong show
                  value:
                    legal: true
                    violation: null
                    waiting_for: []
                    finished: true
                    result:
                      winner: bala
                      points:
                        asha: 80
                        bala: 0
                      players:
                      - id: asha
                        outcome: invalid_declaration
                        points: 80
                        hand:
                          valid: false
                          reasons:
                          - code: missing_pure_sequence
                            message: 'The hand needs a pure sequence: three or more cards in a row, in
                              one suit, with no joker standing in.'
                            group: null
                            cards: []
                          - code: missing_second_sequence
                            message: The hand needs a second sequence, with or without jokers.
                            group: null
                            cards: []
                          - code: not_a_meld
                            message: JC 9S 9D 5C 9H AD 9C 6S 3C 3C 8C 8S 3S is neither a sequence in one
                              suit nor a set of one rank.
                            group: 0
                            cards:
                            - JC
                            - 9S
                            - 9D
                            - 5C
                            - 9H
                            - AD
                            - 9C
                            - 6S
                            - 3C
                            - 3C
                            - 8C
                            - 8S
                            - 3S
                          groups:
                          - cards:
                            - JC
                            - 9S
                            - 9D
                            - 5C
                            - 9H
                            - AD
                            - 9C
                            - 6S
                            - 3C
                            - 3C
                            - 8C
                            - 8S
                            - 3S
                            kind: invalid
                            reads_as: null
                            deadwood: 92
                            given: null
                          deadwood: 92
                          special_win: null
                      - id: bala
                        outcome: won
                        points: 0
                        hand: null
                      wild_rank: '7'
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      leavers: []
                    last_move:
                      valid: false
                      reasons:
                      - missing_pure_sequence
                      - missing_second_sequence
                      - not_a_meld
                      applied: invalid_declaration
                      timed_out: false
                      reshuffled: false
                      finished: true
                    seats:
                      asha:
                        wild_joker: 7C
                        phase: over
                        turn: null
                        winner: bala
                        open_pile:
                        - KS
                        - 10C
                        stock_left: 79
                        players:
                        - id: asha
                          out: invalid_declaration
                          turns_played: 1
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: true
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        allowed: []
                        reasons:
                        - code: missing_pure_sequence
                          message: 'The hand needs a pure sequence: three or more cards in a row, in one
                            suit, with no joker standing in.'
                          group: null
                          cards: []
                        - code: missing_second_sequence
                          message: The hand needs a second sequence, with or without jokers.
                          group: null
                          cards: []
                        - code: not_a_meld
                          message: JC 9S 9D 5C 9H AD 9C 6S 3C 3C 8C 8S 3S is neither a sequence in one
                            suit nor a set of one rank.
                          group: 0
                          cards:
                          - JC
                          - 9S
                          - 9D
                          - 5C
                          - 9H
                          - AD
                          - 9C
                          - 6S
                          - 3C
                          - 3C
                          - 8C
                          - 8S
                          - 3S
                        advise:
                          wild_joker: 7C
                          cards:
                          - JC
                          - 9S
                          - 9D
                          - 5C
                          - 9H
                          - AD
                          - 9C
                          - 6S
                          - 3C
                          - 3C
                          - 8C
                          - 8S
                          - 3S
                          seen:
                          - KS
                          - 7C
                          open_card: 10C
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: true
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 1
                          forfeited: 0
                        last_move:
                          move: declare
                          player: asha
                          from: null
                          card: 10C
                        drop_cost: null
                        result:
                          winner: bala
                          points:
                            asha: 80
                            bala: 0
                          players:
                          - id: asha
                            outcome: invalid_declaration
                            points: 80
                            hand:
                              valid: false
                              reasons:
                              - code: missing_pure_sequence
                                message: 'The hand needs a pure sequence: three or more cards in a row,
                                  in one suit, with no joker standing in.'
                                group: null
                                cards: []
                              - code: missing_second_sequence
                                message: The hand needs a second sequence, with or without jokers.
                                group: null
                                cards: []
                              - code: not_a_meld
                                message: JC 9S 9D 5C 9H AD 9C 6S 3C 3C 8C 8S 3S is neither a sequence
                                  in one suit nor a set of one rank.
                                group: 0
                                cards:
                                - JC
                                - 9S
                                - 9D
                                - 5C
                                - 9H
                                - AD
                                - 9C
                                - 6S
                                - 3C
                                - 3C
                                - 8C
                                - 8S
                                - 3S
                              groups:
                              - cards:
                                - JC
                                - 9S
                                - 9D
                                - 5C
                                - 9H
                                - AD
                                - 9C
                                - 6S
                                - 3C
                                - 3C
                                - 8C
                                - 8S
                                - 3S
                                kind: invalid
                                reads_as: null
                                deadwood: 92
                                given: null
                              deadwood: 92
                              special_win: null
                          - id: bala
                            outcome: won
                            points: 0
                            hand: null
                          wild_rank: '7'
                          rules:
                            preset: points
                            fingerprint: 44136fa355b3
                          leavers: []
                      bala:
                        wild_joker: 7C
                        phase: over
                        turn: null
                        winner: bala
                        open_pile:
                        - KS
                        - 10C
                        stock_left: 79
                        players:
                        - id: asha
                          out: invalid_declaration
                          turns_played: 1
                          missed_turns: 0
                        - id: bala
                          out: null
                          turns_played: 0
                          missed_turns: 0
                        jokers:
                        - 7S
                        - 7H
                        - 7D
                        - 7C
                        - JK
                        toss:
                          asha: 7H
                          bala: 2D
                        rules:
                          preset: points
                          decks: 2
                          printed_jokers_per_deck: 2
                          one_deck_up_to: 0
                          cut_wild_joker: true
                          max_set_size: 4
                          joker_only_group: set
                          loose_jokers: false
                          tunnela: false
                          deadwood: life_by_life
                          full_count: never
                          max_points: 80
                          min_loser_points: 0
                          deal_show_half: false
                          invalid_declaration: 80
                          drops_allowed: true
                          first_drop: 20
                          middle_drop: 40
                          missed_turn_limit: 3
                          pick_discarded_joker: true
                          pool_limit: 101
                          rejoin_limit: 79
                          hand_size: 13
                          pure_sequences: 1
                          second_sequence: true
                          four_card_sequence: false
                          max_jokers_in_sequence: 13
                          joker_tunnela: false
                          neighbour_jokers: false
                          special_wins: false
                          leave_costs: max_points
                          drop_out_of_turn: false
                          pick_discarded_wild: false
                          throw_back: true
                          split_min_players: 2
                          cut_again: false
                          missed_turns_in_all: false
                          split_after_one_out: false
                          share_ties: false
                          timeout_is_a_miss: false
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        allowed: []
                        reasons: []
                        advise:
                          wild_joker: 7C
                          cards:
                          - 9H
                          - 5S
                          - KS
                          - 4C
                          - 4C
                          - 10S
                          - QS
                          - QH
                          - 10H
                          - 4H
                          - 5H
                          - 5C
                          - 8S
                          seen:
                          - KS
                          - 7C
                          open_card: 10C
                          rules:
                            preset: points
                            decks: 2
                            printed_jokers_per_deck: 2
                            one_deck_up_to: 0
                            cut_wild_joker: true
                            max_set_size: 4
                            joker_only_group: set
                            loose_jokers: false
                            tunnela: false
                            deadwood: life_by_life
                            full_count: never
                            max_points: 80
                            min_loser_points: 0
                            deal_show_half: false
                            invalid_declaration: 80
                            drops_allowed: true
                            first_drop: 20
                            middle_drop: 40
                            missed_turn_limit: 3
                            pick_discarded_joker: true
                            pool_limit: 101
                            rejoin_limit: 79
                            hand_size: 13
                            pure_sequences: 1
                            second_sequence: true
                            four_card_sequence: false
                            max_jokers_in_sequence: 13
                            joker_tunnela: false
                            neighbour_jokers: false
                            special_wins: false
                            leave_costs: max_points
                            drop_out_of_turn: false
                            pick_discarded_wild: false
                            throw_back: true
                            split_min_players: 2
                            cut_again: false
                            missed_turns_in_all: false
                            split_after_one_out: false
                            share_ties: false
                            timeout_is_a_miss: false
                          players: 2
                          turns_played: 0
                          forfeited: 80
                        last_move:
                          move: declare
                          player: asha
                          from: null
                          card: 10C
                        drop_cost: null
                        result:
                          winner: bala
                          points:
                            asha: 80
                            bala: 0
                          players:
                          - id: asha
                            outcome: invalid_declaration
                            points: 80
                            hand:
                              valid: false
                              reasons:
                              - code: missing_pure_sequence
                                message: 'The hand needs a pure sequence: three or more cards in a row,
                                  in one suit, with no joker standing in.'
                                group: null
                                cards: []
                              - code: missing_second_sequence
                                message: The hand needs a second sequence, with or without jokers.
                                group: null
                                cards: []
                              - code: not_a_meld
                                message: JC 9S 9D 5C 9H AD 9C 6S 3C 3C 8C 8S 3S is neither a sequence
                                  in one suit nor a set of one rank.
                                group: 0
                                cards:
                                - JC
                                - 9S
                                - 9D
                                - 5C
                                - 9H
                                - AD
                                - 9C
                                - 6S
                                - 3C
                                - 3C
                                - 8C
                                - 8S
                                - 3S
                              groups:
                              - cards:
                                - JC
                                - 9S
                                - 9D
                                - 5C
                                - 9H
                                - AD
                                - 9C
                                - 6S
                                - 3C
                                - 3C
                                - 8C
                                - 8S
                                - 3S
                                kind: invalid
                                reads_as: null
                                deadwood: 92
                                given: null
                              deadwood: 92
                              special_win: null
                          - id: bala
                            outcome: won
                            points: 0
                            hand: null
                          wild_rank: '7'
                          rules:
                            preset: points
                            fingerprint: 44136fa355b3
                          leavers: []
                    replay:
                      seed: table-7
                      toss:
                        asha: 7H
                        bala: 2D
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                      wild_joker: 7C
                      open_card: KS
                      stock:
                      - 10C
                      - 4S
                      - 2H
                      - 10C
                      - JC
                      - 2S
                      - 2H
                      - 8D
                      - 2C
                      - 7D
                      - 8D
                      - 10S
                      - KH
                      - 8H
                      - 9D
                      - 3S
                      - 7C
                      - KD
                      - 9C
                      - KC
                      - QS
                      - 2D
                      - 7H
                      - JK
                      - 10H
                      - 5D
                      - 7S
                      - 8H
                      - QH
                      - QD
                      - 8C
                      - 5S
                      - QC
                      - KH
                      - 3H
                      - 3D
                      - KC
                      - 6C
                      - JH
                      - 4D
                      - 7D
                      - 5D
                      - 5H
                      - 4S
                      - JH
                      - 2S
                      - AD
                      - 7S
                      - AC
                      - 10D
                      - JK
                      - 6S
                      - JD
                      - 2C
                      - AH
                      - QD
                      - 3H
                      - JS
                      - 6H
                      - JS
                      - 6H
                      - QC
                      - JK
                      - 6D
                      - JD
                      - AC
                      - 2D
                      - 10D
                      - 3D
                      - AS
                      - KD
                      - AH
                      - 4H
                      - AS
                      - 6C
                      - 4D
                      - 7H
                      - 6D
                      - JK
                      - 9S
                      - 7C
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      moves:
                      - move: draw
                        player: asha
                        from: stock
                        card: 10C
                        time: '18:30:04'
                      - move: declare
                        player: asha
                        card: 10C
                        groups:
                        - - JC
                          - 9S
                          - 9D
                          - 5C
                          - 9H
                          - AD
                          - 9C
                          - 6S
                          - 3C
                          - 3C
                          - 8C
                          - 8S
                          - 3S
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/deals/review:
    post:
      operationId: review
      tags:
      - deals
      summary: Where did each player go wrong in this deal, and how lucky were they?
      description: A deal's log to review.
      requestBody:
        required: true
        description: A deal's log to review.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            examples:
              missed_win:
                summary: Missed win
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    cards: 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
                  - id: bala
                    cards: AS 2S 3S 8H 9H JK 5D 5S 5H KC 9D 7S 2H
                  open_card: 4D
                  moves:
                  - move: draw
                    player: asha
                    from: open
                    card: 4D
                  - move: discard
                    player: asha
                    card: 8S
              illegal_drop:
                summary: Illegal drop
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    cards: 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
                  - id: bala
                    cards: AS 2S 3S 8H 9H JK 5D 5S 5H KC 9D 7S 2H
                  open_card: 4D
                  moves:
                  - move: draw
                    player: asha
                    from: open
                    card: 4D
                  - move: drop
                    player: asha
              dropped:
                summary: Dropped
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    cards: 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
                  - id: bala
                    cards: AS 2S 3S 8H 9H JK 5D 5S 5H KC 9D 7S 2H
                  open_card: 4D
                  moves:
                  - move: drop
                    player: asha
              won:
                summary: Won
                value:
                  wild_joker: QH
                  players:
                  - id: asha
                    cards: 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
                  - id: bala
                    cards: AS 2S 3S 8H 9H JK 5D 5S 5H KC 9D 7S 2H
                  open_card: 4D
                  moves:
                  - move: draw
                    player: asha
                    from: open
                    card: 4D
                  - move: declare
                    player: asha
                    card: 8S
                    groups: 4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH
                  - move: show
                    player: bala
                    groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
                  rules: points
              under_way:
                summary: Under way
                value:
                  seed: table-7
                  toss:
                    asha: 7H
                    bala: 2D
                  players:
                  - id: asha
                    cards:
                    - JC
                    - 9S
                    - 9D
                    - 5C
                    - 9H
                    - AD
                    - 9C
                    - 6S
                    - 3C
                    - 3C
                    - 8C
                    - 8S
                    - 3S
                  - id: bala
                    cards:
                    - 9H
                    - 5S
                    - KS
                    - 4C
                    - 4C
                    - 10S
                    - QS
                    - QH
                    - 10H
                    - 4H
                    - 5H
                    - 5C
                    - 8S
                  wild_joker: 7C
                  open_card: KS
                  stock:
                  - 10C
                  - 4S
                  - 2H
                  - 10C
                  - JC
                  - 2S
                  - 2H
                  - 8D
                  - 2C
                  - 7D
                  - 8D
                  - 10S
                  - KH
                  - 8H
                  - 9D
                  - 3S
                  - 7C
                  - KD
                  - 9C
                  - KC
                  - QS
                  - 2D
                  - 7H
                  - JK
                  - 10H
                  - 5D
                  - 7S
                  - 8H
                  - QH
                  - QD
                  - 8C
                  - 5S
                  - QC
                  - KH
                  - 3H
                  - 3D
                  - KC
                  - 6C
                  - JH
                  - 4D
                  - 7D
                  - 5D
                  - 5H
                  - 4S
                  - JH
                  - 2S
                  - AD
                  - 7S
                  - AC
                  - 10D
                  - JK
                  - 6S
                  - JD
                  - 2C
                  - AH
                  - QD
                  - 3H
                  - JS
                  - 6H
                  - JS
                  - 6H
                  - QC
                  - JK
                  - 6D
                  - JD
                  - AC
                  - 2D
                  - 10D
                  - 3D
                  - AS
                  - KD
                  - AH
                  - 4H
                  - AS
                  - 6C
                  - 4D
                  - 7H
                  - 6D
                  - JK
                  - 9S
                  - 7C
                  wild_rank: '7'
                  rules:
                    preset: points
                    fingerprint: 44136fa355b3
                  moves:
                  - move: timeout
                    player: asha
                    time: '2026-03-01T18:30:00Z'
                    auto: true
                  view: bala
              under_house_rules:
                summary: Under house rules
                value:
                  seed: table-7
                  toss:
                    asha: 7H
                    bala: 2D
                  players:
                  - id: asha
                    cards:
                    - JC
                    - 9S
                    - 9D
                    - 5C
                    - 9H
                    - AD
                    - 9C
                    - 6S
                    - 3C
                    - 3C
                    - 8C
                    - 8S
                    - 3S
                  - id: bala
                    cards:
                    - 9H
                    - 5S
                    - KS
                    - 4C
                    - 4C
                    - 10S
                    - QS
                    - QH
                    - 10H
                    - 4H
                    - 5H
                    - 5C
                    - 8S
                  wild_joker: 7C
                  open_card: KS
                  stock:
                  - 10C
                  - 4S
                  - 2H
                  - 10C
                  - JC
                  - 2S
                  - 2H
                  - 8D
                  - 2C
                  - 7D
                  - 8D
                  - 10S
                  - KH
                  - 8H
                  - 9D
                  - 3S
                  - 7C
                  - KD
                  - 9C
                  - KC
                  - QS
                  - 2D
                  - 7H
                  - JK
                  - 10H
                  - 5D
                  - 7S
                  - 8H
                  - QH
                  - QD
                  - 8C
                  - 5S
                  - QC
                  - KH
                  - 3H
                  - 3D
                  - KC
                  - 6C
                  - JH
                  - 4D
                  - 7D
                  - 5D
                  - 5H
                  - 4S
                  - JH
                  - 2S
                  - AD
                  - 7S
                  - AC
                  - 10D
                  - JK
                  - 6S
                  - JD
                  - 2C
                  - AH
                  - QD
                  - 3H
                  - JS
                  - 6H
                  - JS
                  - 6H
                  - QC
                  - JK
                  - 6D
                  - JD
                  - AC
                  - 2D
                  - 10D
                  - 3D
                  - AS
                  - KD
                  - AH
                  - 4H
                  - AS
                  - 6C
                  - 4D
                  - 7H
                  - 6D
                  - JK
                  - 9S
                  - 7C
                  wild_rank: '7'
                  rules:
                    preset: points
                    fingerprint: 1a70940af401
                    changes:
                      first_drop: 25
                  moves: []
              early_reshuffle:
                summary: Early reshuffle
                value:
                  wild_joker: 7C
                  players:
                  - id: asha
                    cards:
                    - JC
                    - 9S
                    - 9D
                    - 5C
                    - 9H
                    - AD
                    - 9C
                    - 6S
                    - 3C
                    - 3C
                    - 8C
                    - 8S
                    - 3S
                  - id: bala
                    cards:
                    - 9H
                    - 5S
                    - KS
                    - 4C
                    - 4C
                    - 10S
                    - QS
                    - QH
                    - 10H
                    - 4H
                    - 5H
                    - 5C
                    - 8S
                  open_card: KS
                  stock:
                  - 10C
                  - 4S
                  - 2H
                  - 10C
                  - JC
                  - 2S
                  - 2H
                  - 8D
                  - 2C
                  - 7D
                  - 8D
                  - 10S
                  - KH
                  - 8H
                  - 9D
                  - 3S
                  - 7C
                  - KD
                  - 9C
                  - KC
                  - QS
                  - 2D
                  - 7H
                  - JK
                  - 10H
                  - 5D
                  - 7S
                  - 8H
                  - QH
                  - QD
                  - 8C
                  - 5S
                  - QC
                  - KH
                  - 3H
                  - 3D
                  - KC
                  - 6C
                  - JH
                  - 4D
                  - 7D
                  - 5D
                  - 5H
                  - 4S
                  - JH
                  - 2S
                  - AD
                  - 7S
                  - AC
                  - 10D
                  - JK
                  - 6S
                  - JD
                  - 2C
                  - AH
                  - QD
                  - 3H
                  - JS
                  - 6H
                  - JS
                  - 6H
                  - QC
                  - JK
                  - 6D
                  - JD
                  - AC
                  - 2D
                  - 10D
                  - 3D
                  - AS
                  - KD
                  - AH
                  - 4H
                  - AS
                  - 6C
                  - 4D
                  - 7H
                  - 6D
                  - JK
                  - 9S
                  - 7C
                  moves:
                  - move: reshuffle
                    stock: 7C 9S JK 6D 7H 4D 6C AS 4H AH KD AS 3D 10D 2D AC JD 6D JK QC 6H JS 6H JS 3H
                      QD AH 2C JD 6S JK 10D AC 7S AD 2S JH 4S 5H 5D 7D 4D JH 6C KC 3D 3H KH QC 5S 8C QD
                      QH 8H 7S 5D 10H JK 7H 2D QS KC 9C KD 7C 3S 9D 8H KH 10S 8D 7D 2C 8D 2H 2S JC 10C
                      2H 4S 10C
      responses:
        '200':
          description: 'The answer of `review`: that of `replay`, and more.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                missed_win:
                  summary: Missed win
                  value:
                    legal: true
                    violation: null
                    finished: false
                    result: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: draw
                      turn: bala
                      open_card: 8S
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - 4C
                        - 5C
                        - 6C
                        - 7C
                        - KS
                        - QS
                        - JK
                        - 2D
                        - 3D
                        - 10H
                        - 10D
                        - QH
                        - 4D
                        out: null
                        turns_played: 1
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - AS
                        - 2S
                        - 3S
                        - 8H
                        - 9H
                        - JK
                        - 5D
                        - 5S
                        - 5H
                        - KC
                        - 9D
                        - 7S
                        - 2H
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view: null
                    unverified_reshuffles: 0
                    wild_joker: QH
                    jokers:
                    - QS
                    - QH
                    - QD
                    - QC
                    - JK
                    open_card: 4D
                    steps:
                    - player: asha
                      move:
                        move: draw
                        from: open
                        card: 4D
                      cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      - KS
                      - QS
                      - JK
                      - 2D
                      - 3D
                      - 8S
                      - 10H
                      - 10D
                      - QH
                      - 4D
                      groups:
                      - - 2D
                        - 3D
                        - 4D
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - KS
                        - QH
                        - JK
                      - - 8S
                      open_card: null
                      stock_left: 80
                      is_out: false
                      distance: 0
                      outs: 0
                      best:
                        move: draw
                        from: open
                        card: 4D
                      mistake: null
                      explanation: null
                      cost: 0.0
                      would_help: []
                    - player: asha
                      move:
                        move: discard
                        from: null
                        card: 8S
                      cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      - KS
                      - QS
                      - JK
                      - 2D
                      - 3D
                      - 10H
                      - 10D
                      - QH
                      - 4D
                      groups:
                      - - 2D
                        - 3D
                        - 4D
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - KS
                        - QH
                        - JK
                      open_card: 8S
                      stock_left: 80
                      is_out: false
                      distance: 0
                      outs: 0
                      best:
                        move: declare
                        from: null
                        card: 8S
                      mistake: missed_win
                      explanation: You could have declared and won.
                      cost: 19.1
                      would_help: []
                    players:
                    - id: asha
                      groups:
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - 2D
                        - 3D
                        - QH
                      - - KS
                        - JK
                      - - 8S
                      distance: 1
                      decisions: 2
                      mistakes:
                        missed_win: 1
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 62.3
                        word: very lucky
                      cost: 19.1
                    - id: bala
                      groups:
                      - - AS
                        - 2S
                        - 3S
                      - - 5S
                        - 5H
                        - 5D
                      - - 8H
                        - 9H
                        - JK
                      - - KC
                      - - 7S
                        - 2H
                        - 9D
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step: null
                illegal_drop:
                  summary: Illegal drop
                  value:
                    legal: false
                    violation:
                      move: 1
                      code: drop_not_allowed
                      message: '''asha'' has drawn, and cannot drop in this turn.'
                    finished: false
                    result: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: discard
                      turn: asha
                      open_card: null
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - 4C
                        - 5C
                        - 6C
                        - 7C
                        - KS
                        - QS
                        - JK
                        - 2D
                        - 3D
                        - 8S
                        - 10H
                        - 10D
                        - QH
                        - 4D
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - AS
                        - 2S
                        - 3S
                        - 8H
                        - 9H
                        - JK
                        - 5D
                        - 5S
                        - 5H
                        - KC
                        - 9D
                        - 7S
                        - 2H
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: discard
                        from: null
                      - move: declare
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view: null
                    unverified_reshuffles: 0
                    wild_joker: QH
                    jokers:
                    - QS
                    - QH
                    - QD
                    - QC
                    - JK
                    open_card: 4D
                    steps:
                    - player: asha
                      move:
                        move: draw
                        from: open
                        card: 4D
                      cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      - KS
                      - QS
                      - JK
                      - 2D
                      - 3D
                      - 8S
                      - 10H
                      - 10D
                      - QH
                      - 4D
                      groups:
                      - - 2D
                        - 3D
                        - 4D
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - KS
                        - QH
                        - JK
                      - - 8S
                      open_card: null
                      stock_left: 80
                      is_out: false
                      distance: 0
                      outs: 0
                      best:
                        move: draw
                        from: open
                        card: 4D
                      mistake: null
                      explanation: null
                      cost: 0.0
                      would_help: []
                    players:
                    - id: asha
                      groups:
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - 2D
                        - 3D
                        - QH
                      - - KS
                        - JK
                      - - 8S
                      distance: 1
                      decisions: 1
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 62.3
                        word: very lucky
                      cost: 0.0
                    - id: bala
                      groups:
                      - - AS
                        - 2S
                        - 3S
                      - - 5S
                        - 5H
                        - 5D
                      - - 8H
                        - 9H
                        - JK
                      - - KC
                      - - 7S
                        - 2H
                        - 9D
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step:
                      player: asha
                      move:
                        move: drop
                        from: null
                        card: null
                dropped:
                  summary: Dropped
                  value:
                    legal: true
                    violation: null
                    finished: true
                    result:
                      winner: bala
                      points:
                        asha: 20
                        bala: 0
                      players:
                      - id: asha
                        outcome: first_drop
                        points: 20
                        hand: null
                      - id: bala
                        outcome: won
                        points: 0
                        hand: null
                      wild_rank: Q
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      leavers: []
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: over
                      turn: null
                      open_card: 4D
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - 4C
                        - 5C
                        - 6C
                        - 7C
                        - KS
                        - QS
                        - JK
                        - 2D
                        - 3D
                        - 8S
                        - 10H
                        - 10D
                        - QH
                        out: first_drop
                        turns_played: 1
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - AS
                        - 2S
                        - 3S
                        - 8H
                        - 9H
                        - JK
                        - 5D
                        - 5S
                        - 5H
                        - KC
                        - 9D
                        - 7S
                        - 2H
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed: []
                    view: null
                    unverified_reshuffles: 0
                    wild_joker: QH
                    jokers:
                    - QS
                    - QH
                    - QD
                    - QC
                    - JK
                    open_card: 4D
                    steps:
                    - player: asha
                      move:
                        move: drop
                        from: null
                        card: null
                      cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      - KS
                      - QS
                      - JK
                      - 2D
                      - 3D
                      - 8S
                      - 10H
                      - 10D
                      - QH
                      groups:
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - 2D
                        - 3D
                        - QH
                      - - KS
                        - JK
                      - - 8S
                      open_card: 4D
                      stock_left: 80
                      is_out: true
                      distance: 1
                      outs: 37
                      best:
                        move: draw
                        from: open
                        card: 4D
                      mistake: wrong_drop
                      explanation: The drop cost 20 points. Playing on would gain about 62, on average.
                      cost: 82.3
                      would_help:
                      - AS
                      - 6S
                      - 7S
                      - 9S
                      - 10S
                      - JS
                      - QS
                      - 8H
                      - KH
                      - AD
                      - 4D
                      - 8D
                      - QD
                      - KD
                      - 8C
                      - 10C
                      - QC
                      - KC
                      - JK
                    players:
                    - id: asha
                      groups:
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - 2D
                        - 3D
                        - QH
                      - - KS
                        - JK
                      - - 8S
                      distance: 1
                      decisions: 1
                      mistakes:
                        wrong_drop: 1
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 62.3
                        word: very lucky
                      cost: 82.3
                    - id: bala
                      groups:
                      - - AS
                        - 2S
                        - 3S
                      - - 5S
                        - 5H
                        - 5D
                      - - 8H
                        - 9H
                        - JK
                      - - KC
                      - - 7S
                        - 2H
                        - 9D
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step: null
                won:
                  summary: Won
                  value:
                    legal: true
                    violation: null
                    finished: true
                    result:
                      winner: asha
                      points:
                        asha: 0
                        bala: 28
                      players:
                      - id: asha
                        outcome: won
                        points: 0
                        hand:
                          valid: true
                          reasons: []
                          groups:
                          - cards:
                            - 4C
                            - 5C
                            - 6C
                            - 7C
                            kind: pure_sequence
                            reads_as:
                            - 4C
                            - 5C
                            - 6C
                            - 7C
                            deadwood: 0
                            given: null
                          - cards:
                            - KS
                            - QS
                            - JK
                            kind: impure_sequence
                            reads_as:
                            - KS
                            - QS
                            - AS
                            deadwood: 0
                            given: null
                          - cards:
                            - 2D
                            - 3D
                            - 4D
                            kind: pure_sequence
                            reads_as:
                            - 2D
                            - 3D
                            - 4D
                            deadwood: 0
                            given: null
                          - cards:
                            - 10H
                            - 10D
                            - QH
                            kind: set
                            reads_as:
                            - 10H
                            - 10D
                            - 10S
                            deadwood: 0
                            given: null
                          deadwood: 0
                          special_win: null
                      - id: bala
                        outcome: lost
                        points: 28
                        hand:
                          valid: false
                          reasons:
                          - code: not_a_meld
                            message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                            group: 3
                            cards:
                            - KC
                            - 9D
                            - 7S
                            - 2H
                          groups:
                          - cards:
                            - AS
                            - 2S
                            - 3S
                            kind: pure_sequence
                            reads_as:
                            - AS
                            - 2S
                            - 3S
                            deadwood: 0
                            given: null
                          - cards:
                            - 8H
                            - 9H
                            - JK
                            kind: impure_sequence
                            reads_as:
                            - 8H
                            - 9H
                            - 10H
                            deadwood: 0
                            given: null
                          - cards:
                            - 5D
                            - 5S
                            - 5H
                            kind: set
                            reads_as:
                            - 5D
                            - 5S
                            - 5H
                            deadwood: 0
                            given: null
                          - cards:
                            - KC
                            - 9D
                            - 7S
                            - 2H
                            kind: invalid
                            reads_as: null
                            deadwood: 28
                            given: null
                          deadwood: 28
                          special_win: null
                      wild_rank: Q
                      rules:
                        preset: points
                        fingerprint: 44136fa355b3
                      leavers: []
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: over
                      turn: null
                      open_card: 8S
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - 4C
                        - 5C
                        - 6C
                        - 7C
                        - KS
                        - QS
                        - JK
                        - 2D
                        - 3D
                        - 10H
                        - 10D
                        - QH
                        - 4D
                        out: null
                        turns_played: 1
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - AS
                        - 2S
                        - 3S
                        - 8H
                        - 9H
                        - JK
                        - 5D
                        - 5S
                        - 5H
                        - KC
                        - 9D
                        - 7S
                        - 2H
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed: []
                    view: null
                    unverified_reshuffles: 0
                    wild_joker: QH
                    jokers:
                    - QS
                    - QH
                    - QD
                    - QC
                    - JK
                    open_card: 4D
                    steps:
                    - player: asha
                      move:
                        move: draw
                        from: open
                        card: 4D
                      cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      - KS
                      - QS
                      - JK
                      - 2D
                      - 3D
                      - 8S
                      - 10H
                      - 10D
                      - QH
                      - 4D
                      groups:
                      - - 2D
                        - 3D
                        - 4D
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - KS
                        - QH
                        - JK
                      - - 8S
                      open_card: null
                      stock_left: 80
                      is_out: false
                      distance: 0
                      outs: 0
                      best:
                        move: draw
                        from: open
                        card: 4D
                      mistake: null
                      explanation: null
                      cost: 0.0
                      would_help: []
                    - player: asha
                      move:
                        move: declare
                        from: null
                        card: 8S
                      cards:
                      - 4C
                      - 5C
                      - 6C
                      - 7C
                      - KS
                      - QS
                      - JK
                      - 2D
                      - 3D
                      - 10H
                      - 10D
                      - QH
                      - 4D
                      groups:
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - KS
                        - QS
                        - JK
                      - - 2D
                        - 3D
                        - 4D
                      - - 10H
                        - 10D
                        - QH
                      open_card: 8S
                      stock_left: 80
                      is_out: false
                      distance: 0
                      outs: 0
                      best:
                        move: declare
                        from: null
                        card: 8S
                      mistake: null
                      explanation: null
                      cost: 0.0
                      would_help: []
                    - player: bala
                      move:
                        move: show
                        from: null
                        card: null
                      cards:
                      - AS
                      - 2S
                      - 3S
                      - 8H
                      - 9H
                      - JK
                      - 5D
                      - 5S
                      - 5H
                      - KC
                      - 9D
                      - 7S
                      - 2H
                      groups:
                      - - AS
                        - 2S
                        - 3S
                      - - 8H
                        - 9H
                        - JK
                      - - 5D
                        - 5S
                        - 5H
                      - - KC
                        - 9D
                        - 7S
                        - 2H
                      open_card: 8S
                      stock_left: 80
                      is_out: false
                      distance: 3
                      outs: 69
                      best:
                        move: show
                        from: null
                        card: null
                      mistake: null
                      explanation: null
                      cost: 0.0
                      would_help: []
                    players:
                    - id: asha
                      groups:
                      - - 4C
                        - 5C
                        - 6C
                        - 7C
                      - - 10H
                        - 10D
                        - QS
                      - - 2D
                        - 3D
                        - QH
                      - - KS
                        - JK
                      - - 8S
                      distance: 1
                      decisions: 2
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 62.3
                        word: very lucky
                      cost: 0.0
                    - id: bala
                      groups:
                      - - AS
                        - 2S
                        - 3S
                      - - 5S
                        - 5H
                        - 5D
                      - - 8H
                        - 9H
                        - JK
                      - - KC
                      - - 7S
                        - 2H
                        - 9D
                      distance: 3
                      decisions: 1
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step: null
                under_way:
                  summary: Under way
                  value:
                    legal: true
                    violation: null
                    finished: false
                    result: null
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: draw
                      turn: bala
                      open_card: KS
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        out: null
                        turns_played: 1
                        missed_turns: 1
                        reasons: []
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view:
                      wild_joker: 7C
                      cards:
                      - 9H
                      - 5S
                      - KS
                      - 4C
                      - 4C
                      - 10S
                      - QS
                      - QH
                      - 10H
                      - 4H
                      - 5H
                      - 5C
                      - 8S
                      seen:
                      - 7C
                      open_card: KS
                      rules:
                        preset: points
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 80
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 80
                        drops_allowed: true
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      players: 2
                      turns_played: 0
                      forfeited: 0
                    unverified_reshuffles: 0
                    wild_joker: 7C
                    jokers:
                    - 7S
                    - 7H
                    - 7D
                    - 7C
                    - JK
                    open_card: KS
                    steps:
                    - player: asha
                      move:
                        move: timeout
                        from: null
                        card: null
                      cards:
                      - JC
                      - 9S
                      - 9D
                      - 5C
                      - 9H
                      - AD
                      - 9C
                      - 6S
                      - 3C
                      - 3C
                      - 8C
                      - 8S
                      - 3S
                      groups:
                      - - 9S
                        - 9H
                        - 9D
                      - - 8C
                        - 9C
                        - JC
                      - - 3S
                        - 3C
                      - - 6S
                        - 8S
                      - - AD
                        - 3C
                        - 5C
                      open_card: KS
                      stock_left: 80
                      is_out: false
                      distance: 3
                      outs: 19
                      best: null
                      mistake: null
                      explanation: null
                      cost: null
                      would_help: []
                    players:
                    - id: asha
                      groups:
                      - - 9S
                        - 9H
                        - 9D
                      - - 8C
                        - 9C
                        - JC
                      - - 3S
                        - 3C
                      - - 6S
                        - 8S
                      - - AD
                        - 3C
                        - 5C
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    - id: bala
                      groups:
                      - - 5S
                        - 5H
                        - 5C
                      - - 10S
                        - QS
                        - KS
                      - - 4H
                        - 4C
                      - - 9H
                        - 10H
                      - - 8S
                        - QH
                        - 4C
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step: null
                under_house_rules:
                  summary: Under house rules
                  value:
                    legal: true
                    violation: null
                    finished: false
                    result: null
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 1a70940af401
                    state:
                      phase: draw
                      turn: asha
                      open_card: KS
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view: null
                    unverified_reshuffles: 0
                    wild_joker: 7C
                    jokers:
                    - 7S
                    - 7H
                    - 7D
                    - 7C
                    - JK
                    open_card: KS
                    steps: []
                    players:
                    - id: asha
                      groups:
                      - - 9S
                        - 9H
                        - 9D
                      - - 8C
                        - 9C
                        - JC
                      - - 3S
                        - 3C
                      - - 6S
                        - 8S
                      - - AD
                        - 3C
                        - 5C
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    - id: bala
                      groups:
                      - - 5S
                        - 5H
                        - 5C
                      - - 10S
                        - QS
                        - KS
                      - - 4H
                        - 4C
                      - - 9H
                        - 10H
                      - - 8S
                        - QH
                        - 4C
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step: null
                early_reshuffle:
                  summary: Early reshuffle
                  value:
                    legal: false
                    violation:
                      move: 0
                      code: early_reshuffle
                      message: The stock still has 80 cards.
                    finished: false
                    result: null
                    wild_rank: '7'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    state:
                      phase: draw
                      turn: asha
                      open_card: KS
                      stock_left: 80
                      players:
                      - id: asha
                        cards:
                        - JC
                        - 9S
                        - 9D
                        - 5C
                        - 9H
                        - AD
                        - 9C
                        - 6S
                        - 3C
                        - 3C
                        - 8C
                        - 8S
                        - 3S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      - id: bala
                        cards:
                        - 9H
                        - 5S
                        - KS
                        - 4C
                        - 4C
                        - 10S
                        - QS
                        - QH
                        - 10H
                        - 4H
                        - 5H
                        - 5C
                        - 8S
                        out: null
                        turns_played: 0
                        missed_turns: 0
                        reasons: []
                      allowed:
                      - move: draw
                        from: stock
                      - move: draw
                        from: open
                      - move: drop
                        from: null
                      - move: miss
                        from: null
                      - move: timeout
                        from: null
                      - move: leave
                        from: null
                    view: null
                    unverified_reshuffles: 0
                    wild_joker: 7C
                    jokers:
                    - 7S
                    - 7H
                    - 7D
                    - 7C
                    - JK
                    open_card: KS
                    steps: []
                    players:
                    - id: asha
                      groups:
                      - - 9S
                        - 9H
                        - 9D
                      - - 8C
                        - 9C
                        - JC
                      - - 3S
                        - 3C
                      - - 6S
                        - 8S
                      - - AD
                        - 3C
                        - 5C
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    - id: bala
                      groups:
                      - - 5S
                        - 5H
                        - 5C
                      - - 10S
                        - QS
                        - KS
                      - - 4H
                        - 4C
                      - - 9H
                        - 10H
                      - - 8S
                        - QH
                        - 4C
                      distance: 3
                      decisions: 0
                      mistakes: {}
                      luck:
                        draws: 0
                        helpful: 0
                        expected: 0.0
                        points: 0.0
                        word: average
                      cost: 0.0
                    illegal_step:
                      player: null
                      move:
                        move: reshuffle
                        from: null
                        card: null
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/games/points:
    post:
      operationId: settle_points
      tags:
      - games
      summary: Who pays what in this points game?
      description: A points game to settle.
      requestBody:
        required: true
        description: A points game to settle.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettlePointsRequest'
            examples:
              multiplier:
                summary: Multiplier
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  multiplier: '0.85'
                  decimals: 2
                  deal:
                    winner: asha
                    points:
                      bala: 40
                      chitra: 25
                  point_value: '0.05'
                  rules: points
              from_score_deal:
                summary: From score deal
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  fee_percent: '15'
                  deal:
                    winner: asha
                    points:
                      asha: 0
                      bala: 28
                      chitra: 55
                    players:
                    - id: asha
                      outcome: won
                      points: 0
                      hand:
                        valid: true
                        reasons: []
                        groups:
                        - cards:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          kind: pure_sequence
                          reads_as:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          deadwood: 0
                          given: null
                        - cards:
                          - KS
                          - QS
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - KS
                          - QS
                          - AS
                          deadwood: 0
                          given: null
                        - cards:
                          - 2D
                          - 3D
                          - 4D
                          kind: pure_sequence
                          reads_as:
                          - 2D
                          - 3D
                          - 4D
                          deadwood: 0
                          given: null
                        - cards:
                          - 10H
                          - 10D
                          - QH
                          kind: set
                          reads_as:
                          - 10H
                          - 10D
                          - 10S
                          deadwood: 0
                          given: null
                        deadwood: 0
                        special_win: null
                    - id: bala
                      outcome: lost
                      points: 28
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                          group: 3
                          cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                        groups:
                        - cards:
                          - AS
                          - 2S
                          - 3S
                          kind: pure_sequence
                          reads_as:
                          - AS
                          - 2S
                          - 3S
                          deadwood: 0
                          given: null
                        - cards:
                          - 8H
                          - 9H
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - 8H
                          - 9H
                          - 10H
                          deadwood: 0
                          given: null
                        - cards:
                          - 5D
                          - 5S
                          - 5H
                          kind: set
                          reads_as:
                          - 5D
                          - 5S
                          - 5H
                          deadwood: 0
                          given: null
                        - cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                          kind: invalid
                          reads_as: null
                          deadwood: 28
                          given: null
                        deadwood: 28
                        special_win: null
                    - id: chitra
                      outcome: lost
                      points: 55
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KH AD 6D JD 9C JC is neither a sequence in one suit nor a set of one
                            rank.
                          group: 2
                          cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                        groups:
                        - cards:
                          - 2H
                          - 3H
                          - 4H
                          kind: pure_sequence
                          reads_as:
                          - 2H
                          - 3H
                          - 4H
                          deadwood: 0
                          given: null
                        - cards:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          kind: pure_sequence
                          reads_as:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          deadwood: 0
                          given: null
                        - cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                          kind: invalid
                          reads_as: null
                          deadwood: 55
                          given: null
                        deadwood: 55
                        special_win: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    leavers: []
                  point_value: '0.05'
                  rules: points
      responses:
        '200':
          description: The answer of `settle_points`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PointsSettlement'
              examples:
                multiplier:
                  summary: Multiplier
                  value:
                    winner: asha
                    prize: '2.76'
                    fee: '0.49'
                    players:
                    - id: asha
                      points: 0
                      pays: '0.00'
                      prize: '2.76'
                    - id: bala
                      points: 40
                      pays: '2.00'
                      prize: '0.00'
                    - id: chitra
                      points: 25
                      pays: '1.25'
                      prize: '0.00'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    warnings: []
                from_score_deal:
                  summary: From score deal
                  value:
                    winner: asha
                    prize: '3.53'
                    fee: '0.62'
                    players:
                    - id: asha
                      points: 0
                      pays: '0.00'
                      prize: '3.53'
                    - id: bala
                      points: 28
                      pays: '1.40'
                      prize: '0.00'
                    - id: chitra
                      points: 55
                      pays: '2.75'
                      prize: '0.00'
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    warnings: []
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/games/pool:
    post:
      operationId: settle_pool
      tags:
      - games
      summary: How does this pool stand, and who is paid what?
      description: A pool game, finished or not.
      requestBody:
        required: true
        description: A pool game, finished or not.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettlePoolRequest'
            examples:
              rejoin:
                summary: Rejoin
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  multiplier: '2.55'
                  decimals: 2
                  buy_in: '25'
                  rules: pool-101
                  start:
                    bala:
                      total: 70
                      entries: 1
                  deals:
                  - winner: asha
                    points:
                      bala: 40
                      chitra: 25
                    rejoin:
                    - bala
              dearer_rejoin:
                summary: Dearer rejoin
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  fee_percent: '15'
                  buy_in: '25'
                  rules: pool-101
                  start:
                    bala:
                      total: 70
                      entries: 1
                  deals:
                  - winner: asha
                    points:
                      bala: 40
                      chitra: 25
                    rejoin:
                    - bala
                    rejoin_paid:
                      bala: '50'
              agreed:
                summary: Agreed
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  fee_percent: '15'
                  buy_in: '25'
                  rules: pool-101
                  deals:
                  - winner: asha
                    points:
                      asha: 0
                      bala: 28
                      chitra: 55
                    players:
                    - id: asha
                      outcome: won
                      points: 0
                      hand:
                        valid: true
                        reasons: []
                        groups:
                        - cards:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          kind: pure_sequence
                          reads_as:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          deadwood: 0
                          given: null
                        - cards:
                          - KS
                          - QS
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - KS
                          - QS
                          - AS
                          deadwood: 0
                          given: null
                        - cards:
                          - 2D
                          - 3D
                          - 4D
                          kind: pure_sequence
                          reads_as:
                          - 2D
                          - 3D
                          - 4D
                          deadwood: 0
                          given: null
                        - cards:
                          - 10H
                          - 10D
                          - QH
                          kind: set
                          reads_as:
                          - 10H
                          - 10D
                          - 10S
                          deadwood: 0
                          given: null
                        deadwood: 0
                        special_win: null
                    - id: bala
                      outcome: lost
                      points: 28
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                          group: 3
                          cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                        groups:
                        - cards:
                          - AS
                          - 2S
                          - 3S
                          kind: pure_sequence
                          reads_as:
                          - AS
                          - 2S
                          - 3S
                          deadwood: 0
                          given: null
                        - cards:
                          - 8H
                          - 9H
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - 8H
                          - 9H
                          - 10H
                          deadwood: 0
                          given: null
                        - cards:
                          - 5D
                          - 5S
                          - 5H
                          kind: set
                          reads_as:
                          - 5D
                          - 5S
                          - 5H
                          deadwood: 0
                          given: null
                        - cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                          kind: invalid
                          reads_as: null
                          deadwood: 28
                          given: null
                        deadwood: 28
                        special_win: null
                    - id: chitra
                      outcome: lost
                      points: 55
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KH AD 6D JD 9C JC is neither a sequence in one suit nor a set of one
                            rank.
                          group: 2
                          cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                        groups:
                        - cards:
                          - 2H
                          - 3H
                          - 4H
                          kind: pure_sequence
                          reads_as:
                          - 2H
                          - 3H
                          - 4H
                          deadwood: 0
                          given: null
                        - cards:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          kind: pure_sequence
                          reads_as:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          deadwood: 0
                          given: null
                        - cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                          kind: invalid
                          reads_as: null
                          deadwood: 55
                          given: null
                        deadwood: 55
                        special_win: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    leavers: []
                    left:
                    - chitra
                  split: agreed
                  shares:
                    asha: '40'
                    bala: '23.75'
              played_to_its_winner:
                summary: Played to its winner
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  fee_percent: '15'
                  buy_in: '25'
                  rules: pool-101
                  deals:
                  - winner: asha
                    points:
                      bala: 40
                      chitra: 25
                  - winner: asha
                    points:
                      bala: 80
                      chitra: 80
              split:
                summary: Split
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  fee_percent: '15'
                  buy_in: '25'
                  rules: pool-101
                  deals:
                  - winner: asha
                    points:
                      asha: 0
                      bala: 28
                      chitra: 55
                    players:
                    - id: asha
                      outcome: won
                      points: 0
                      hand:
                        valid: true
                        reasons: []
                        groups:
                        - cards:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          kind: pure_sequence
                          reads_as:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          deadwood: 0
                          given: null
                        - cards:
                          - KS
                          - QS
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - KS
                          - QS
                          - AS
                          deadwood: 0
                          given: null
                        - cards:
                          - 2D
                          - 3D
                          - 4D
                          kind: pure_sequence
                          reads_as:
                          - 2D
                          - 3D
                          - 4D
                          deadwood: 0
                          given: null
                        - cards:
                          - 10H
                          - 10D
                          - QH
                          kind: set
                          reads_as:
                          - 10H
                          - 10D
                          - 10S
                          deadwood: 0
                          given: null
                        deadwood: 0
                        special_win: null
                    - id: bala
                      outcome: lost
                      points: 28
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                          group: 3
                          cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                        groups:
                        - cards:
                          - AS
                          - 2S
                          - 3S
                          kind: pure_sequence
                          reads_as:
                          - AS
                          - 2S
                          - 3S
                          deadwood: 0
                          given: null
                        - cards:
                          - 8H
                          - 9H
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - 8H
                          - 9H
                          - 10H
                          deadwood: 0
                          given: null
                        - cards:
                          - 5D
                          - 5S
                          - 5H
                          kind: set
                          reads_as:
                          - 5D
                          - 5S
                          - 5H
                          deadwood: 0
                          given: null
                        - cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                          kind: invalid
                          reads_as: null
                          deadwood: 28
                          given: null
                        deadwood: 28
                        special_win: null
                    - id: chitra
                      outcome: lost
                      points: 55
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KH AD 6D JD 9C JC is neither a sequence in one suit nor a set of one
                            rank.
                          group: 2
                          cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                        groups:
                        - cards:
                          - 2H
                          - 3H
                          - 4H
                          kind: pure_sequence
                          reads_as:
                          - 2H
                          - 3H
                          - 4H
                          deadwood: 0
                          given: null
                        - cards:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          kind: pure_sequence
                          reads_as:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          deadwood: 0
                          given: null
                        - cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                          kind: invalid
                          reads_as: null
                          deadwood: 55
                          given: null
                        deadwood: 55
                        special_win: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    leavers: []
                    left:
                    - chitra
                  split: drops
                  drop_value: '10'
      responses:
        '200':
          description: The answer of `settle_pool`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PoolSettlement'
              examples:
                rejoin:
                  summary: Rejoin
                  value:
                    finished: false
                    winners: []
                    prize: '85.00'
                    fee: '15.00'
                    splits_allowed:
                    - equal
                    players:
                    - id: asha
                      total: 0
                      out: false
                      entries: 1
                      drops_left: 5
                      can_rejoin: false
                      prize: '0.00'
                    - id: bala
                      total: 26
                      out: false
                      entries: 2
                      drops_left: 3
                      can_rejoin: false
                      prize: '0.00'
                    - id: chitra
                      total: 25
                      out: false
                      entries: 1
                      drops_left: 3
                      can_rejoin: false
                      prize: '0.00'
                    rules:
                      preset: pool-101
                      fingerprint: 44136fa355b3
                    warnings: []
                dearer_rejoin:
                  summary: Dearer rejoin
                  value:
                    finished: false
                    winners: []
                    prize: '106.25'
                    fee: '18.75'
                    splits_allowed:
                    - equal
                    players:
                    - id: asha
                      total: 0
                      out: false
                      entries: 1
                      drops_left: 5
                      can_rejoin: false
                      prize: '0.00'
                    - id: bala
                      total: 26
                      out: false
                      entries: 2
                      drops_left: 3
                      can_rejoin: false
                      prize: '0.00'
                    - id: chitra
                      total: 25
                      out: false
                      entries: 1
                      drops_left: 3
                      can_rejoin: false
                      prize: '0.00'
                    rules:
                      preset: pool-101
                      fingerprint: 44136fa355b3
                    warnings: []
                agreed:
                  summary: Agreed
                  value:
                    finished: true
                    winners:
                    - asha
                    - bala
                    prize: '63.75'
                    fee: '11.25'
                    splits_allowed: []
                    players:
                    - id: asha
                      total: 0
                      out: false
                      entries: 1
                      drops_left: 5
                      can_rejoin: false
                      prize: '40.00'
                    - id: bala
                      total: 28
                      out: false
                      entries: 1
                      drops_left: 3
                      can_rejoin: false
                      prize: '23.75'
                    - id: chitra
                      total: 55
                      out: true
                      entries: 1
                      drops_left: 0
                      can_rejoin: false
                      prize: '0.00'
                    rules:
                      preset: pool-101
                      fingerprint: 44136fa355b3
                    warnings: []
                played_to_its_winner:
                  summary: Played to its winner
                  value:
                    finished: true
                    winners:
                    - asha
                    prize: '63.75'
                    fee: '11.25'
                    splits_allowed: []
                    players:
                    - id: asha
                      total: 0
                      out: false
                      entries: 1
                      drops_left: 5
                      can_rejoin: false
                      prize: '63.75'
                    - id: bala
                      total: 120
                      out: true
                      entries: 1
                      drops_left: 0
                      can_rejoin: false
                      prize: '0.00'
                    - id: chitra
                      total: 105
                      out: true
                      entries: 1
                      drops_left: 0
                      can_rejoin: false
                      prize: '0.00'
                    rules:
                      preset: pool-101
                      fingerprint: 44136fa355b3
                    warnings: []
                split:
                  summary: Split
                  value:
                    finished: true
                    winners:
                    - asha
                    - bala
                    prize: '63.75'
                    fee: '11.25'
                    splits_allowed: []
                    players:
                    - id: asha
                      total: 0
                      out: false
                      entries: 1
                      drops_left: 5
                      can_rejoin: false
                      prize: '41.88'
                    - id: bala
                      total: 28
                      out: false
                      entries: 1
                      drops_left: 3
                      can_rejoin: false
                      prize: '21.87'
                    - id: chitra
                      total: 55
                      out: true
                      entries: 1
                      drops_left: 0
                      can_rejoin: false
                      prize: '0.00'
                    rules:
                      preset: pool-101
                      fingerprint: 44136fa355b3
                    warnings: []
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/games/deals:
    post:
      operationId: settle_deals
      tags:
      - games
      summary: How does this deals game stand, and who is paid what?
      description: A deals game, finished or not.
      requestBody:
        required: true
        description: A deals game, finished or not.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettleDealsRequest'
            examples:
              won:
                summary: Won
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  multiplier: '2.55'
                  decimals: 2
                  deal_count: 1
                  buy_in: '5'
                  rules: deals
                  deals:
                  - winner: asha
                    points:
                      bala: 40
                      chitra: 25
                  starting_chips: 80
              tied:
                summary: Tied
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  fee_percent: '15'
                  deal_count: 2
                  buy_in: '5'
                  rules: deals
                  deals:
                  - winner: asha
                    points:
                      bala: 40
                      chitra: 25
                  - winner: bala
                    points:
                      asha: 40
                      chitra: 25
      responses:
        '200':
          description: The answer of `settle_deals`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DealsSettlement'
              examples:
                won:
                  summary: Won
                  value:
                    finished: true
                    winners:
                    - asha
                    tie_break: []
                    prize: '12.75'
                    fee: '2.25'
                    players:
                    - id: asha
                      chips: 145
                      prize: '12.75'
                    - id: bala
                      chips: 40
                      prize: '0.00'
                    - id: chitra
                      chips: 55
                      prize: '0.00'
                    rules:
                      preset: deals
                      fingerprint: 44136fa355b3
                    warnings: []
                tied:
                  summary: Tied
                  value:
                    finished: false
                    winners: []
                    tie_break:
                    - asha
                    - bala
                    prize: '12.75'
                    fee: '2.25'
                    players:
                    - id: asha
                      chips: 185
                      prize: '0.00'
                    - id: bala
                      chips: 185
                      prize: '0.00'
                    - id: chitra
                      chips: 110
                      prize: '0.00'
                    rules:
                      preset: deals
                      fingerprint: 44136fa355b3
                    warnings: []
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/games/classic:
    post:
      operationId: settle_classic
      tags:
      - games
      summary: How does this classic game stand?
      description: A classic game, finished or not.
      requestBody:
        required: true
        description: A classic game, finished or not.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettleClassicRequest'
            examples:
              under_way:
                summary: Under way
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  target: 500
                  deal_count: 10
                  time_up: false
                  rules: classic
                  deals:
                  - winner: asha
                    points:
                      bala: 40
                      chitra: 25
                    left:
                    - bala
              scored_under_other_rules:
                summary: Scored under other rules
                value:
                  players:
                  - asha
                  - bala
                  - chitra
                  target: 500
                  deal_count: 10
                  time_up: false
                  rules: classic
                  deals:
                  - winner: asha
                    points:
                      asha: 0
                      bala: 28
                      chitra: 55
                    players:
                    - id: asha
                      outcome: won
                      points: 0
                      hand:
                        valid: true
                        reasons: []
                        groups:
                        - cards:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          kind: pure_sequence
                          reads_as:
                          - 4C
                          - 5C
                          - 6C
                          - 7C
                          deadwood: 0
                          given: null
                        - cards:
                          - KS
                          - QS
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - KS
                          - QS
                          - AS
                          deadwood: 0
                          given: null
                        - cards:
                          - 2D
                          - 3D
                          - 4D
                          kind: pure_sequence
                          reads_as:
                          - 2D
                          - 3D
                          - 4D
                          deadwood: 0
                          given: null
                        - cards:
                          - 10H
                          - 10D
                          - QH
                          kind: set
                          reads_as:
                          - 10H
                          - 10D
                          - 10S
                          deadwood: 0
                          given: null
                        deadwood: 0
                        special_win: null
                    - id: bala
                      outcome: lost
                      points: 28
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                          group: 3
                          cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                        groups:
                        - cards:
                          - AS
                          - 2S
                          - 3S
                          kind: pure_sequence
                          reads_as:
                          - AS
                          - 2S
                          - 3S
                          deadwood: 0
                          given: null
                        - cards:
                          - 8H
                          - 9H
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - 8H
                          - 9H
                          - 10H
                          deadwood: 0
                          given: null
                        - cards:
                          - 5D
                          - 5S
                          - 5H
                          kind: set
                          reads_as:
                          - 5D
                          - 5S
                          - 5H
                          deadwood: 0
                          given: null
                        - cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                          kind: invalid
                          reads_as: null
                          deadwood: 28
                          given: null
                        deadwood: 28
                        special_win: null
                    - id: chitra
                      outcome: lost
                      points: 55
                      hand:
                        valid: false
                        reasons:
                        - code: not_a_meld
                          message: KH AD 6D JD 9C JC is neither a sequence in one suit nor a set of one
                            rank.
                          group: 2
                          cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                        groups:
                        - cards:
                          - 2H
                          - 3H
                          - 4H
                          kind: pure_sequence
                          reads_as:
                          - 2H
                          - 3H
                          - 4H
                          deadwood: 0
                          given: null
                        - cards:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          kind: pure_sequence
                          reads_as:
                          - 6S
                          - 7S
                          - 8S
                          - 9S
                          deadwood: 0
                          given: null
                        - cards:
                          - KH
                          - AD
                          - 6D
                          - JD
                          - 9C
                          - JC
                          kind: invalid
                          reads_as: null
                          deadwood: 55
                          given: null
                        deadwood: 55
                        special_win: null
                    wild_rank: Q
                    rules:
                      preset: points
                      fingerprint: 44136fa355b3
                    leavers: []
      responses:
        '200':
          description: The answer of `settle_classic`.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassicSettlement'
              examples:
                under_way:
                  summary: Under way
                  value:
                    finished: false
                    winners: []
                    players:
                    - id: asha
                      total: 65
                    - id: bala
                      total: -40
                    - id: chitra
                      total: -25
                    rules:
                      preset: classic
                      fingerprint: a0480d8e6d47
                    warnings: []
                scored_under_other_rules:
                  summary: Scored under other rules
                  value:
                    finished: false
                    winners: []
                    players:
                    - id: asha
                      total: 83
                    - id: bala
                      total: -28
                    - id: chitra
                      total: -55
                    rules:
                      preset: classic
                      fingerprint: a0480d8e6d47
                    warnings:
                    - code: other_rules
                      deal: 0
                      message: Deal 1 was scored under other rules than the game's.
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/batch:
    post:
      operationId: batch
      tags:
      - service
      summary: What are the answers to these records?
      description: Judges each record, and compares what it claims. A bad record fails alone.
      requestBody:
        required: true
        description: Records to judge in one call. The example's second is refused on purpose, and alone.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            examples:
              two_records:
                summary: Two records
                value:
                  records:
                  - id: deal-17/bala
                    op: score
                    request:
                      wild_joker: QH
                      groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
                    claimed:
                      points: 43
                    disputed:
                      points: 53
                    tags:
                    - ace_low
                    time: '2026-03-01T18:30:00Z'
                    version: '4.2'
                  - op: penalty
                    request:
                      event: first_drop
                      rules: classic
      responses:
        '200':
          description: The answer of a batch.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
              examples:
                two_records:
                  summary: Two records
                  value:
                    results:
                    - id: deal-17/bala
                      status: 200
                      response:
                        valid: false
                        possible: true
                        reasons:
                        - code: not_a_meld
                          message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
                          group: 3
                          cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                        groups:
                        - cards:
                          - AS
                          - 2S
                          - 3S
                          kind: pure_sequence
                          reads_as:
                          - AS
                          - 2S
                          - 3S
                          deadwood: 0
                          given: null
                        - cards:
                          - 8H
                          - 9H
                          - JK
                          kind: impure_sequence
                          reads_as:
                          - 8H
                          - 9H
                          - 10H
                          deadwood: 0
                          given: null
                        - cards:
                          - 5D
                          - 5S
                          - 5H
                          kind: set
                          reads_as:
                          - 5D
                          - 5S
                          - 5H
                          deadwood: 0
                          given: null
                        - cards:
                          - KC
                          - 9D
                          - 7S
                          - 2H
                          kind: invalid
                          reads_as: null
                          deadwood: 28
                          given: null
                        deadwood: 28
                        wild_rank: Q
                        rules:
                          preset: points
                          fingerprint: 44136fa355b3
                        special_win: null
                        points: 28
                      agrees: false
                      differences:
                      - pointer: /points
                        claimed: 43
                        actual: 28
                    - id: null
                      status: 422
                      problem:
                        title: Unprocessable Content
                        status: 422
                        code: not_allowed
                        detail: These rules allow no drops.
                        errors:
                        - pointer: /event
                          detail: These rules allow no drops.
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '408':
          $ref: '#/components/responses/Timeout'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/rules:
    get:
      operationId: list_rules
      tags:
      - service
      summary: Which presets and options are there?
      description: Every preset with its options, and what each option means.
      responses:
        '200':
          description: Every preset with its options, and what each option means.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesCatalogue'
              examples:
                built_in:
                  summary: Built in
                  value:
                    presets:
                      points:
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 80
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 80
                        drops_allowed: true
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      pool-61:
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 60
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 60
                        drops_allowed: true
                        first_drop: 15
                        middle_drop: 30
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 61
                        rejoin_limit: 44
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      pool-101:
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 80
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 80
                        drops_allowed: true
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      pool-201:
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 80
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 80
                        drops_allowed: true
                        first_drop: 25
                        middle_drop: 50
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 201
                        rejoin_limit: 174
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      deals:
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 80
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 80
                        drops_allowed: true
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      classic:
                        decks: 2
                        printed_jokers_per_deck: 2
                        one_deck_up_to: 4
                        cut_wild_joker: false
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: unmatched
                        full_count: never
                        max_points: 130
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 130
                        drops_allowed: false
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 13
                        pure_sequences: 1
                        second_sequence: true
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      ten-card:
                        decks: 2
                        printed_jokers_per_deck: 1
                        one_deck_up_to: 2
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: set
                        loose_jokers: false
                        tunnela: false
                        deadwood: life_by_life
                        full_count: never
                        max_points: 60
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 60
                        drops_allowed: true
                        first_drop: 20
                        middle_drop: 40
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 10
                        pure_sequences: 1
                        second_sequence: false
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: false
                        neighbour_jokers: false
                        special_wins: false
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                      twenty-one-card:
                        decks: 3
                        printed_jokers_per_deck: 1
                        one_deck_up_to: 0
                        cut_wild_joker: true
                        max_set_size: 4
                        joker_only_group: sequence
                        loose_jokers: false
                        tunnela: true
                        deadwood: life_by_life
                        full_count: never
                        max_points: 120
                        min_loser_points: 0
                        deal_show_half: false
                        invalid_declaration: 120
                        drops_allowed: true
                        first_drop: 30
                        middle_drop: 70
                        missed_turn_limit: 3
                        pick_discarded_joker: true
                        pool_limit: 101
                        rejoin_limit: 79
                        hand_size: 21
                        pure_sequences: 3
                        second_sequence: false
                        four_card_sequence: false
                        max_jokers_in_sequence: 13
                        joker_tunnela: true
                        neighbour_jokers: true
                        special_wins: true
                        leave_costs: max_points
                        drop_out_of_turn: false
                        pick_discarded_wild: false
                        throw_back: true
                        split_min_players: 2
                        cut_again: false
                        missed_turns_in_all: false
                        split_after_one_out: false
                        share_ties: false
                        timeout_is_a_miss: false
                    options:
                    - name: decks
                      type: integer
                      minimum: 1
                      maximum: 3
                      choices: null
                      description: Decks in the pack.
                    - name: printed_jokers_per_deck
                      type: integer
                      minimum: 0
                      maximum: 2
                      choices: null
                      description: Printed jokers in each deck.
                    - name: one_deck_up_to
                      type: integer
                      minimum: 0
                      maximum: 4
                      choices: null
                      description: A table of up to this many players uses one deck. A lone hand ignores
                        this.
                    - name: cut_wild_joker
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether dealing cuts a wild joker.
                    - name: max_set_size
                      type: integer
                      minimum: 4
                      maximum: 13
                      choices: null
                      description: The most cards in a set, jokers included.
                    - name: joker_only_group
                      type: string
                      minimum: null
                      maximum: null
                      choices:
                      - set
                      - sequence
                      - invalid
                      description: What three or more jokers alone count as.
                    - name: loose_jokers
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether jokers that form no meld may be set aside.
                    - name: tunnela
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether three copies of one card are a pure sequence.
                    - name: deadwood
                      type: string
                      minimum: null
                      maximum: null
                      choices:
                      - life_by_life
                      - both_lives
                      - first_life
                      - unmatched
                      description: When melds stop counting against a hand.
                    - name: full_count
                      type: string
                      minimum: null
                      maximum: null
                      choices:
                      - never
                      - no_pure_sequence
                      - missing_life
                      description: When a loser scores max_points whatever the cards.
                    - name: max_points
                      type: integer
                      minimum: 1
                      maximum: 210
                      choices: null
                      description: The cap on every score and penalty.
                    - name: min_loser_points
                      type: integer
                      minimum: 0
                      maximum: 210
                      choices: null
                      description: The least that a losing hand scores.
                    - name: deal_show_half
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a loser who had no turn scores half.
                    - name: invalid_declaration
                      type: integer
                      minimum: 0
                      maximum: 210
                      choices: null
                      description: The penalty for a wrong show.
                    - name: drops_allowed
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a player may drop.
                    - name: first_drop
                      type: integer
                      minimum: 1
                      maximum: 210
                      choices: null
                      description: The penalty for a drop on the first turn.
                    - name: middle_drop
                      type: integer
                      minimum: 1
                      maximum: 210
                      choices: null
                      description: The penalty for a later drop.
                    - name: missed_turn_limit
                      type: integer
                      minimum: 1
                      maximum: 10
                      choices: null
                      description: Missed turns that put a player out.
                    - name: pick_discarded_joker
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a joker may be drawn from the open pile.
                    - name: pool_limit
                      type: integer
                      minimum: 2
                      maximum: 10000
                      choices: null
                      description: The total that puts a player out of a pool.
                    - name: rejoin_limit
                      type: integer
                      minimum: 0
                      maximum: 10000
                      choices: null
                      description: The highest total at the table that still lets a player rejoin a pool.
                    - name: hand_size
                      type: integer
                      minimum: 10
                      maximum: 21
                      choices: null
                      description: Cards in a hand.
                    - name: pure_sequences
                      type: integer
                      minimum: 1
                      maximum: 3
                      choices: null
                      description: Pure sequences that a declaration needs.
                    - name: second_sequence
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether it needs one more sequence, pure or not.
                    - name: four_card_sequence
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether some sequence must have four cards or more.
                    - name: max_jokers_in_sequence
                      type: integer
                      minimum: 1
                      maximum: 13
                      choices: null
                      description: The most jokers that may stand in, in one sequence.
                    - name: joker_tunnela
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether three printed jokers are a pure sequence.
                    - name: neighbour_jokers
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether the cards just above and below the cut card, in its suit, are
                        jokers.
                    - name: special_wins
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether three tunnelas, eight dublees or eight jokers win by themselves.
                    - name: leave_costs
                      type: string
                      minimum: null
                      maximum: null
                      choices:
                      - max_points
                      - drop
                      description: What leaving the table costs.
                    - name: drop_out_of_turn
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a player who is not on turn may drop.
                    - name: pick_discarded_wild
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a discarded wild card may be drawn, even if other jokers may
                        not.
                    - name: throw_back
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a card taken from the open pile may go back in that turn.
                    - name: split_min_players
                      type: integer
                      minimum: 2
                      maximum: 6
                      choices: null
                      description: A pool that started with fewer players may not be split.
                    - name: cut_again
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a table cuts again when it cuts a printed joker.
                    - name: missed_turns_in_all
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether missed turns count over the whole deal, and not only in a row.
                    - name: split_after_one_out
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether no pool may be split while all who began are in.
                    - name: share_ties
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a tied deals game ends, with its prize shared.
                    - name: timeout_is_a_miss
                      type: boolean
                      minimum: null
                      maximum: null
                      choices: null
                      description: Whether a turn is missed if its player draws and then runs out of time.
        '401':
          $ref: '#/components/responses/Unauthorized'
  /healthz:
    get:
      operationId: health
      tags:
      - service
      summary: Is the service up?
      description: The service is up.
      security: []
      responses:
        '200':
          description: The service is up.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              examples:
                up:
                  summary: Up
                  value:
                    status: ok
                    version: 1.3.0
  /metrics:
    get:
      operationId: metrics
      tags:
      - service
      summary: What has the service done?
      description: Counts and timings in Prometheus's format.
      responses:
        '200':
          description: Counts and timings in Prometheus's format.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            text/plain:
              schema:
                type: string
              example: rummy_referee_build_info{version="1.3.0"} 1.0
        '401':
          $ref: '#/components/responses/Unauthorized'
  /openapi.yaml:
    get:
      operationId: openapi
      tags:
      - service
      summary: What is the contract?
      description: This document.
      security: []
      responses:
        '200':
          description: This document.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/yaml:
              schema:
                type:
                - object
                - string
              example: 'openapi: 3.1.0'
components:
  schemas:
    Advice:
      description: The answer of `advise`. After drawing, it speaks of the hand without `discard`.
      type: object
      properties:
        distance:
          description: The fewest cards to replace, by any cards at all, to have a valid declaration.
          type: integer
          examples:
          - 3
        helpful:
          description: In deck order, with `JK` last. Empty at distance 0.
          type: array
          items:
            $ref: '#/components/schemas/HelpfulCard'
        outs:
          description: 'How many helpful cards may still be drawn: the sum of their `left`.'
          type: integer
          examples:
          - 62
        plan:
          description: One nearest win. Which one is not promised.
          type: array
          items:
            $ref: '#/components/schemas/PlannedMeld'
        spare:
          description: The cards that the plan replaces.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - KH
            - 6D
            - JC
        draw:
          description: Where to draw; null with no `open_card`, or after drawing.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - open
        discards:
          description: After drawing, each different card, best first.
          type: array
          items:
            $ref: '#/components/schemas/Discard'
        discard:
          description: The first of `discards`, or null.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - KH
        given_spare:
          description: 'Where a request to `arrange` or `advise` has card objects, copy numbers or mapped
            cards: these cards just as they were sent. Else null.'
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CardText'
        given_discard:
          description: '`discard` as it was sent, where `plan` has `given`.'
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - KH#1
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        value:
          description: 'With `aim: points`, the points to expect from playing on; below 0 for a loss.'
          type: number
          examples:
          - -4.95
        drop:
          description: 'With `aim: points`, whether a drop costs less than playing on; null after drawing.'
          type:
          - boolean
          - 'null'
          examples:
          - false
      required:
      - distance
      - helpful
      - outs
      - plan
      - spare
      - draw
      - discards
      - discard
      - given_spare
      - given_discard
      - wild_rank
      - rules
    AdviseRequest:
      description: A hand in play, and what its player knows.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - QH
        cards:
          description: A hand, or a hand and the card just drawn.
          $ref: '#/components/schemas/Cards'
          examples:
          - 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD
        seen:
          description: The other cards that are known not to be in the stock.
          anyOf:
          - $ref: '#/components/schemas/Stock'
          - type: 'null'
          examples:
          - QH 5H
        open_card:
          description: The top card of the open pile.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - JS
        taken:
          description: After drawing from the open pile, the card taken.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - JK
        aim:
          description: '`win`, the default, seeks the nearest win. `points` seeks the most points.'
          anyOf:
          - $ref: '#/components/schemas/Aim'
          - type: 'null'
          examples:
          - points
        players:
          description: For `points`, how many are still in; by default, 2.
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 6
          examples:
          - 3
        turns_played:
          description: For `points`, the player's finished turns, missed ones too; by default, 0.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          examples:
          - 2
        forfeited:
          description: For `points`, the points of the players who are out; by default, 0.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1260
          examples:
          - 20
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - wild_joker
      - cards
      additionalProperties: false
    Aim:
      description: '`win`, the default, seeks the nearest win. `points` seeks the most points.'
      type: string
      enum:
      - win
      - points
      examples:
      - points
    AllowedLiveMove:
      description: A kind of move that a player may send to `play` now.
      type: object
      properties:
        move:
          description: The kind of move.
          $ref: '#/components/schemas/LiveMoveName'
          examples:
          - discard
        from:
          description: The pile, for a draw; else null.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - stock
      required:
      - move
      - from
    AllowedMove:
      description: A kind of move that may be made now.
      type: object
      properties:
        move:
          description: The kind of move.
          $ref: '#/components/schemas/MoveName'
          examples:
          - draw
        from:
          description: The pile, for a draw; else null.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - stock
      required:
      - move
      - from
    Amount:
      description: An exact decimal, of up to 8 places. It is best sent as text.
      anyOf:
      - type: string
        pattern: ^0*([0-9]{1,12}(\.[0-9]{1,8}0*)?|10{12}(\.0+)?)$
      - type: number
        minimum: 0
        maximum: 1000000000000
      examples:
      - '0.85'
    AppliedPenalty:
      description: Which penalty applies.
      type: string
      enum:
      - first_drop
      - middle_drop
      - missed_turns
      - left
      - invalid_declaration
      - none
      examples:
      - middle_drop
    ArrangeRequest:
      description: Cards to group in the best way.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - QH
        cards:
          description: A hand, or one card more to have the discard chosen too.
          $ref: '#/components/schemas/Cards'
          examples:
          - 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD JK
        had_turn:
          description: Whether the loser had a turn; by default, true.
          type:
          - boolean
          - 'null'
          examples:
          - false
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - wild_joker
      - cards
      additionalProperties: false
    Arrangement:
      description: The answer of `arrange`.
      type: object
      properties:
        valid:
          description: 'Whether this is a valid declaration: true exactly when there are no reasons.'
          type: boolean
          examples:
          - false
        possible:
          description: False if the cards cannot exist. Check it before fining anyone.
          type: boolean
          examples:
          - true
        reasons:
          description: Every reason why the declaration is invalid.
          type: array
          items:
            $ref: '#/components/schemas/Reason'
        groups:
          description: The groups, each judged.
          type: array
          items:
            $ref: '#/components/schemas/JudgedGroup'
        deadwood:
          description: The value of the cards that are not excused, with no cap.
          type: integer
          examples:
          - 25
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        special_win:
          description: Under `special_wins`, the one that the hand has.
          anyOf:
          - $ref: '#/components/schemas/SpecialWin'
          - type: 'null'
          examples:
          - three_tunnelas
        points:
          description: The loser's points.
          type: integer
          examples:
          - 25
        discard:
          description: The card to discard, where there is one more than a hand; else null.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - KH
        given_discard:
          description: '`discard` as it was sent, where groups have `given`.'
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - KH#1
      required:
      - valid
      - possible
      - reasons
      - groups
      - deadwood
      - wild_rank
      - rules
      - points
      - discard
    BatchAnswer:
      description: The answer of a batch.
      type: object
      properties:
        results:
          description: One result for each record, in order.
          type: array
          items:
            $ref: '#/components/schemas/RecordResult'
      required:
      - results
    BatchRequest:
      description: Records to judge in one call. The example's second is refused on purpose, and alone.
      type: object
      properties:
        records:
          description: The records.
          type: array
          items:
            $ref: '#/components/schemas/Record'
          minItems: 0
          maxItems: 1000
      required:
      - records
      additionalProperties: false
    Card:
      description: 'A card: its rank and suit, or `JK`.'
      type: string
      pattern: ^(([2-9AJQK]|10)[SHDC]|JK)$
      examples:
      - 3H
    CardObject:
      description: A card as an object, with keys in any case. A true `printed` key makes it `JK`.
      type: object
      properties:
        rank:
          description: Its rank, or `JOKER`. A `value` that is text serves too.
          type:
          - string
          - integer
          - 'null'
          examples:
          - Q
        suit:
          description: Its suit, as a letter, word or symbol.
          type:
          - string
          - integer
          - 'null'
          examples:
          - hearts
      additionalProperties: true
    CardText:
      description: 'A card in any notation: `10H`, `h10`, `10♥`, `ten of hearts`, `HT_0`, `JK`; an object;
        or a text or number that the service''s map translates.'
      anyOf:
      - type: string
      - type: integer
      - $ref: '#/components/schemas/CardObject'
      examples:
      - QH
    Cards:
      description: A list of cards, or one text with spaces or commas between cards.
      anyOf:
      - type: array
        items:
          $ref: '#/components/schemas/CardText'
        maxItems: 30
      - type: string
      examples:
      - 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD JK
    ClassicPlayer:
      description: One player's total in a classic game.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        total:
          description: The player's total.
          type: integer
          examples:
          - 65
      required:
      - id
      - total
    ClassicSettlement:
      description: The answer of `settle_classic`.
      type: object
      properties:
        finished:
          description: Whether the game is over.
          type: boolean
          examples:
          - false
        winners:
          description: Who won; empty until the game is over.
          type: array
          items:
            type: string
          examples:
          - []
        players:
          description: The players, in the request's order.
          type: array
          items:
            $ref: '#/components/schemas/ClassicPlayer'
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        warnings:
          description: What looks wrong in the deals, though it is allowed.
          type: array
          items:
            $ref: '#/components/schemas/GameWarning'
      required:
      - finished
      - winners
      - players
      - rules
    DeadwoodRule:
      description: 'When melds stop counting against a hand. In the `points` preset: life_by_life.'
      type: string
      enum:
      - life_by_life
      - both_lives
      - first_life
      - unmatched
      examples:
      - life_by_life
    DealPlayer:
      description: How one player's deal ended.
      type: object
      properties:
        id:
          description: The player's id.
          type:
          - string
          - integer
          minLength: 1
          maxLength: 64
          examples:
          - asha
        outcome:
          description: How the deal ended for the player. `declared` takes `groups`. `lost` takes `groups?`,
            `cards?`, `had_turn?`.
          $ref: '#/components/schemas/Ending'
          examples:
          - declared
        groups:
          description: The hand, to be judged as grouped.
          anyOf:
          - $ref: '#/components/schemas/Groups'
          - type: 'null'
          examples:
          - 4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH
        cards:
          description: A loser's hand, to be scored on its best arrangement.
          anyOf:
          - $ref: '#/components/schemas/Cards'
          - type: 'null'
          examples:
          - 2H 3H 4H 7S 8S 9S JC JD 6D 6S 9C KH AD
        had_turn:
          description: Whether the loser had a turn; by default, true.
          type:
          - boolean
          - 'null'
          examples:
          - true
      required:
      - id
      - outcome
      additionalProperties: false
    DealPoints:
      description: Points by player id.
      type: object
      additionalProperties:
        type: integer
      examples:
      - asha: 0
        bala: 28
        chitra: 55
    DealResult:
      description: Who won a deal, and the losers' points. The whole answer of `score_deal` serves as
        one.
      type: object
      properties:
        winner:
          description: Who won the deal.
          type:
          - string
          - integer
          minLength: 1
          maxLength: 64
          examples:
          - asha
        points:
          description: Each loser's points, by id. The winner may be left out.
          $ref: '#/components/schemas/PointsByPlayer'
          examples:
          - bala: 40
            chitra: 25
        left:
          description: Who left the game after it. Not in a points game.
          type:
          - array
          - 'null'
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 0
          maxItems: 6
          examples:
          - - bala
        players:
          description: Part of `score_deal`'s answer. It is read only to warn.
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PlayerScore'
        leavers:
          description: Part of `score_deal`'s answer. It is read only to warn, of any who are not in `left`.
          type:
          - array
          - 'null'
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 0
          maxItems: 6
          examples:
          - []
        wild_rank:
          description: Part of `score_deal`'s answer, and passed over.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Part of `score_deal`'s answer. It is read only to warn.
          anyOf:
          - $ref: '#/components/schemas/RulesUsed'
          - type: 'null'
      required:
      - winner
      - points
      additionalProperties: false
    DealScore:
      description: The answer of `score_deal`.
      type: object
      properties:
        winner:
          description: Who won.
          type: string
          examples:
          - asha
        points:
          description: Everyone's points, the winner's too.
          $ref: '#/components/schemas/DealPoints'
          examples:
          - asha: 0
            bala: 28
            chitra: 55
        players:
          description: The players, in the request's order.
          type: array
          items:
            $ref: '#/components/schemas/PlayerScore'
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        leavers:
          description: Who left the table, in the order that they did, however it was scored.
          type: array
          items:
            type: string
          examples:
          - []
      required:
      - winner
      - points
      - players
      - wild_rank
      - rules
    DealState:
      description: A deal after its last legal move. It shows every hand, so keep it from the players.
      type: object
      properties:
        phase:
          description: What the player on turn is to do.
          $ref: '#/components/schemas/Phase'
          examples:
          - over
        turn:
          description: The player to move; null once the deal is over.
          type:
          - string
          - 'null'
          examples:
          - bala
        open_card:
          description: The top card of the open pile, if it has one.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - 4D
        stock_left:
          description: Cards in the stock, not counting the cut card.
          type: integer
          examples:
          - 80
        players:
          description: The players, in turn order.
          type: array
          items:
            $ref: '#/components/schemas/PlayerState'
        allowed:
          description: What the player on turn may do, and `reshuffle` when due.
          type: array
          items:
            $ref: '#/components/schemas/AllowedMove'
      required:
      - phase
      - turn
      - open_card
      - stock_left
      - players
      - allowed
    DealsPlayer:
      description: How one player of a deals game stands.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        chips:
          description: The player's chips, which may be below zero.
          type: integer
          examples:
          - 145
        prize:
          description: What the player takes; zero until the game is over.
          $ref: '#/components/schemas/Money'
          examples:
          - '12.75'
      required:
      - id
      - chips
      - prize
    DealsSettlement:
      description: The answer of `settle_deals`.
      type: object
      properties:
        finished:
          description: Whether the game is over.
          type: boolean
          examples:
          - true
        winners:
          description: Who won; empty until the game is over.
          type: array
          items:
            type: string
          examples:
          - - asha
        tie_break:
          description: Who must play one more deal; else empty.
          type: array
          items:
            type: string
          examples:
          - []
        prize:
          description: The prize on offer.
          $ref: '#/components/schemas/Money'
          examples:
          - '12.75'
        fee:
          description: What was paid in, less the prize.
          $ref: '#/components/schemas/Money'
          examples:
          - '2.25'
        players:
          description: The players, in the request's order.
          type: array
          items:
            $ref: '#/components/schemas/DealsPlayer'
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        warnings:
          description: What looks wrong in the deals, though it is allowed.
          type: array
          items:
            $ref: '#/components/schemas/GameWarning'
      required:
      - finished
      - winners
      - tie_break
      - prize
      - fee
      - players
      - rules
    DealtHand:
      description: A player and the cards they were dealt.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        cards:
          description: The cards, in the order dealt.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - JC
            - 9S
            - 9D
            - 5C
            - 9H
            - AD
            - 9C
            - 6S
            - 3C
            - 3C
            - 8C
            - 8S
            - 3S
      required:
      - id
      - cards
    Difference:
      description: One place where a claim and the answer differ.
      type: object
      properties:
        pointer:
          description: The place, as a JSON Pointer.
          type: string
          examples:
          - /points
        claimed:
          description: What the record claimed there.
          examples:
          - 43
        actual:
          description: What the referee says there; null too where it has no such field.
          examples:
          - 28
      required:
      - pointer
      - claimed
      - actual
    Discard:
      description: What a hand is without one of its cards.
      type: object
      properties:
        card:
          description: The card to throw.
          $ref: '#/components/schemas/Card'
          examples:
          - KH
        distance:
          description: The fewest cards to replace, by any cards at all, to have a valid declaration.
          type: integer
          examples:
          - 2
        outs:
          description: 'How many helpful cards may still be drawn: the sum of their `left`.'
          type: integer
          examples:
          - 60
        points:
          description: The points of the best arrangement.
          type: integer
          examples:
          - 25
        value:
          description: 'With `aim: points`, the value of the hand without the card.'
          type: number
          examples:
          - -0.29
      required:
      - card
      - distance
      - outs
      - points
    Ending:
      description: How the deal ended for the player. `declared` takes `groups`. `lost` takes `groups?`,
        `cards?`, `had_turn?`.
      type: string
      enum:
      - declared
      - lost
      - last_standing
      - first_drop
      - middle_drop
      - missed_turns
      - left
      - invalid_declaration
      examples:
      - declared
    FullCountRule:
      description: 'When a loser scores max_points whatever the cards. In the `points` preset: never.'
      type: string
      enum:
      - never
      - no_pure_sequence
      - missing_life
      examples:
      - never
    GameWarning:
      description: A sign that the request is not what its sender meant.
      type: object
      properties:
        code:
          description: A stable name for it.
          $ref: '#/components/schemas/WarningCode'
          examples:
          - other_rules
        deal:
          description: The deal, counted from 0.
          type: integer
          examples:
          - 0
        message:
          description: What is amiss. The wording may change.
          type: string
          examples:
          - Deal 1 was scored under other rules than the game's.
      required:
      - code
      - deal
      - message
    GroupKind:
      description: What a group is.
      type: string
      enum:
      - pure_sequence
      - impure_sequence
      - set
      - ignored
      - invalid
      examples:
      - pure_sequence
    GroupObject:
      description: A group as an object. Other keys are passed over.
      type: object
      properties:
        cards:
          description: Its cards. A map may name another key.
          $ref: '#/components/schemas/Cards'
      additionalProperties: true
    Groups:
      description: A list of groups, or one text with `|` or line ends between groups.
      anyOf:
      - type: array
        items:
          anyOf:
          - $ref: '#/components/schemas/Cards'
          - $ref: '#/components/schemas/GroupObject'
        maxItems: 30
      - type: string
      examples:
      - 4C 5C 6C 7C | 6S 7S JK | 2D 3D 4D | 3H 3H 3S
    Health:
      description: The service is up.
      type: object
      properties:
        status:
          description: Always `ok`.
          type: string
          examples:
          - ok
        version:
          description: The referee's version.
          type: string
          examples:
          - 1.3.0
      required:
      - status
      - version
    HelpfulCard:
      description: A card that, once drawn, allows a discard that lowers the distance.
      type: object
      properties:
        card:
          description: The card.
          $ref: '#/components/schemas/Card'
          examples:
          - AS
        left:
          description: Its copies in the pack, less those in `cards`, `seen` and `open_card`.
          type: integer
          examples:
          - 2
      required:
      - card
      - left
    IllegalStep:
      description: The move that `violation` speaks of. It follows the last of `steps`.
      type: object
      properties:
        player:
          description: Who moved; null for a reshuffle.
          type:
          - string
          - 'null'
          examples:
          - asha
        move:
          description: What they did.
          $ref: '#/components/schemas/ReviewedMove'
      required:
      - player
      - move
    JokerOnlyGroupRule:
      description: 'What three or more jokers alone count as. In the `points` preset: set.'
      type: string
      enum:
      - set
      - sequence
      - invalid
      examples:
      - set
    JudgedGroup:
      description: 'One group: its kind, what each card stands for, and what it adds to the deadwood.'
      type: object
      properties:
        cards:
          description: The group's cards.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 4C
            - 5C
            - 6C
            - 7C
        kind:
          description: The first kind that fits the group.
          $ref: '#/components/schemas/GroupKind'
          examples:
          - pure_sequence
        reads_as:
          description: What each card stands for, in one legal reading; null where there is none.
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 4C
            - 5C
            - 6C
            - 7C
        deadwood:
          description: What the group adds to the deadwood.
          type: integer
          examples:
          - 0
        given:
          description: 'Where a request to `arrange` or `advise` has card objects, copy numbers or mapped
            cards: these cards just as they were sent. Else null.'
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CardText'
      required:
      - cards
      - kind
      - reads_as
      - deadwood
    LastMove:
      description: What the last move brought about. Metrics count this, so that they count each thing
        once.
      type: object
      properties:
        valid:
          description: Whether it was a valid declaration; null if it was none.
          type:
          - boolean
          - 'null'
          examples:
          - false
        reasons:
          description: The codes of a wrong show's reasons.
          type: array
          items:
            $ref: '#/components/schemas/ReasonCode'
          examples:
          - []
        applied:
          description: The penalty that it brought.
          $ref: '#/components/schemas/AppliedPenalty'
          examples:
          - none
        timed_out:
          description: Whether it was a `timeout` or a `miss`.
          type: boolean
          examples:
          - false
        reshuffled:
          description: Whether a reshuffle followed it.
          type: boolean
          examples:
          - false
        finished:
          description: Whether it finished the deal.
          type: boolean
          examples:
          - false
      required:
      - valid
      - reasons
      - applied
    LeaveCostsRule:
      description: 'What leaving the table costs. In the `points` preset: max_points.'
      type: string
      enum:
      - max_points
      - drop
      examples:
      - max_points
    LiveMove:
      description: One player's move. The referee supplies the card that is drawn, and each reshuffle.
      type: object
      properties:
        move:
          description: What was done. `draw` takes `player`, `from`. `discard` takes `player`, `card`.
            `declare` takes `player`, `card`, `groups`. `drop` takes `player`. `miss` takes `player`.
            `timeout` takes `player`, `card?`. `leave` takes `player`. `show` takes `player`, `groups`.
          $ref: '#/components/schemas/LiveMoveName'
          examples:
          - draw
        player:
          description: Who did it.
          type:
          - string
          - integer
          - 'null'
          minLength: 1
          maxLength: 64
          examples:
          - asha
        card:
          description: The card discarded.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - 10C
        groups:
          description: The cards laid down.
          anyOf:
          - $ref: '#/components/schemas/Groups'
          - type: 'null'
        time:
          description: When it was made, in any form.
          type:
          - string
          - number
          - 'null'
          minLength: 1
          maxLength: 64
          examples:
          - '18:30:04'
        auto:
          description: Whether the server made it for an absent player. It is no choice.
          type:
          - boolean
          - 'null'
          examples:
          - false
        from:
          description: The pile drawn from.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - stock
      required:
      - move
      additionalProperties: false
    LiveMoveName:
      description: What was done. `draw` takes `player`, `from`. `discard` takes `player`, `card`. `declare`
        takes `player`, `card`, `groups`. `drop` takes `player`. `miss` takes `player`. `timeout` takes
        `player`, `card?`. `leave` takes `player`. `show` takes `player`, `groups`.
      type: string
      enum:
      - draw
      - discard
      - declare
      - drop
      - miss
      - timeout
      - leave
      - show
      examples:
      - draw
    LoggedMove:
      description: One move of a deal.
      type: object
      properties:
        move:
          description: What was done. `draw` takes `player`, `from`, `card`. `discard` takes `player`,
            `card`. `declare` takes `player`, `card`, `groups`. `drop` takes `player`. `miss` takes `player`.
            `timeout` takes `player`, `card?`. `leave` takes `player`. `show` takes `player`, `groups`.
            `reshuffle` takes `stock?`.
          $ref: '#/components/schemas/MoveName'
          examples:
          - drop
        player:
          description: Who did it.
          type:
          - string
          - integer
          - 'null'
          minLength: 1
          maxLength: 64
          examples:
          - asha
        card:
          description: The card drawn or discarded.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - 4D
        groups:
          description: The cards laid down.
          anyOf:
          - $ref: '#/components/schemas/Groups'
          - type: 'null'
          examples:
          - 4C 5C 6C 7C | KS QS JK | 2D 3D 4D | 10H 10D QH
        stock:
          description: The new stock, top first.
          anyOf:
          - $ref: '#/components/schemas/Stock'
          - type: 'null'
          examples:
          - 7C 9S JK 6D 7H 4D 6C AS 4H AH KD AS 3D 10D 2D AC JD 6D JK QC 6H JS 6H JS 3H QD AH 2C JD 6S
            JK 10D AC 7S AD 2S JH 4S 5H 5D 7D 4D JH 6C KC 3D 3H KH QC 5S 8C QD QH 8H 7S 5D 10H JK 7H 2D
            QS KC 9C KD 7C 3S 9D 8H KH 10S 8D 7D 2C 8D 2H 2S JC 10C 2H 4S 10C
        time:
          description: When it was made, in any form.
          type:
          - string
          - number
          - 'null'
          minLength: 1
          maxLength: 64
          examples:
          - '2026-03-01T18:30:00Z'
        auto:
          description: Whether the server made it for an absent player. It is no choice.
          type:
          - boolean
          - 'null'
          examples:
          - true
        from:
          description: The pile drawn from.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - open
      required:
      - move
      additionalProperties: false
    Luck:
      description: How kind the deal and the stock were. The player's choices have no part in it.
      type: object
      properties:
        draws:
          description: Draws from the stock, while the hand still needed a card.
          type: integer
          examples:
          - 0
        helpful:
          description: Those that helped.
          type: integer
          examples:
          - 0
        expected:
          description: How many should have, given the cards that were in the stock.
          type: number
          examples:
          - 0.0
        points:
          description: The value of the first turn, and what each stock card added beyond the expected.
          type: number
          examples:
          - 62.3
        word:
          description: '`points` in a word.'
          $ref: '#/components/schemas/LuckWord'
          examples:
          - very lucky
      required:
      - draws
      - helpful
      - expected
    LuckWord:
      description: How kind the cards were.
      type: string
      enum:
      - very unlucky
      - unlucky
      - average
      - lucky
      - very lucky
      examples:
      - very lucky
    Mistake:
      description: A way in which a choice was worse than the best.
      type: string
      enum:
      - wrong_show
      - missed_win
      - lost_ground
      - passed_helpful_card
      - took_useless_card
      - fewer_outs
      - wrong_drop
      - missed_drop
      - kept_points
      - threw_joker
      - poor_show
      examples:
      - missed_win
    MistakeCounts:
      description: How many of each kind of mistake.
      type: object
      additionalProperties:
        type: integer
      examples:
      - missed_win: 1
    Money:
      description: An exact amount, with `decimals` places.
      type: string
      pattern: ^[0-9]+(\.[0-9]+)?$
      examples:
      - '2.76'
    MoveName:
      description: What was done. `draw` takes `player`, `from`, `card`. `discard` takes `player`, `card`.
        `declare` takes `player`, `card`, `groups`. `drop` takes `player`. `miss` takes `player`. `timeout`
        takes `player`, `card?`. `leave` takes `player`. `show` takes `player`, `groups`. `reshuffle`
        takes `stock?`.
      type: string
      enum:
      - draw
      - discard
      - declare
      - drop
      - miss
      - leave
      - show
      - reshuffle
      - timeout
      examples:
      - drop
    OperationName:
      description: The operation.
      type: string
      enum:
      - validate
      - score
      - arrange
      - advise
      - penalty
      - score_deal
      - shuffle
      - replay
      - play
      - review
      - settle_points
      - settle_pool
      - settle_deals
      - settle_classic
      examples:
      - score
    Option:
      description: One house rule, as a form or a manual needs it.
      type: object
      properties:
        name:
          description: The option's name.
          type: string
          examples:
          - decks
        type:
          description: The type of its value.
          $ref: '#/components/schemas/OptionType'
          examples:
          - integer
        minimum:
          description: The least value of an integer option; else null.
          type:
          - integer
          - 'null'
          examples:
          - 1
        maximum:
          description: The greatest value of an integer option; else null.
          type:
          - integer
          - 'null'
          examples:
          - 3
        choices:
          description: The values of a text option; else null.
          type:
          - array
          - 'null'
          items:
            type: string
          examples:
          - - set
            - sequence
            - invalid
        description:
          description: What the option means.
          type: string
          examples:
          - Decks in the pack.
      required:
      - name
      - type
      - minimum
      - maximum
      - choices
      - description
    OptionType:
      description: The JSON type of an option's value.
      type: string
      enum:
      - integer
      - boolean
      - string
      examples:
      - integer
    Outcome:
      description: What became of a player in a deal.
      type: string
      enum:
      - won
      - lost
      - first_drop
      - middle_drop
      - missed_turns
      - left
      - invalid_declaration
      examples:
      - won
    PaidByPlayer:
      description: What each of those paid, by id; by default, the buy-in.
      type: object
      additionalProperties:
        $ref: '#/components/schemas/Amount'
      maxProperties: 6
      examples:
      - bala: '50'
    Penalty:
      description: The answer of `penalty`.
      type: object
      properties:
        applied:
          description: The penalty that applies.
          $ref: '#/components/schemas/AppliedPenalty'
          examples:
          - middle_drop
        penalty:
          description: The points that it costs.
          type: integer
          examples:
          - 50
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
      required:
      - applied
      - penalty
      - rules
    PenaltyEvent:
      description: What happened. `drop` takes `turns_played`, `has_drawn?`. `left` takes `turns_played?`,
        `has_drawn?`. `missed_turns` takes `missed_turns`.
      type: string
      enum:
      - first_drop
      - middle_drop
      - missed_turns
      - left
      - invalid_declaration
      - drop
      examples:
      - drop
    PenaltyRequest:
      description: A drop, an absence or a wrong show.
      type: object
      properties:
        event:
          description: What happened. `drop` takes `turns_played`, `has_drawn?`. `left` takes `turns_played?`,
            `has_drawn?`. `missed_turns` takes `missed_turns`.
          $ref: '#/components/schemas/PenaltyEvent'
          examples:
          - drop
        turns_played:
          description: The player's earlier turns, missed ones too.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          examples:
          - 2
        has_drawn:
          description: Whether they drew in this turn; by default, false.
          type:
          - boolean
          - 'null'
          examples:
          - false
        missed_turns:
          description: 'Turns missed: in a row, or in all under `missed_turns_in_all`.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          examples:
          - 3
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - pool-201
      required:
      - event
      additionalProperties: false
    Phase:
      description: What the player on turn is to do.
      type: string
      enum:
      - draw
      - discard
      - over
      examples:
      - over
    Pile:
      description: A pile to draw from.
      type: string
      enum:
      - stock
      - open
      examples:
      - open
    PlannedMeld:
      description: One meld of a nearest win.
      type: object
      properties:
        cards:
          description: The cards held for it.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 6S
            - 7S
            - 8S
        missing:
          description: How many more it needs.
          type: integer
          examples:
          - 0
        given:
          description: 'Where a request to `arrange` or `advise` has card objects, copy numbers or mapped
            cards: these cards just as they were sent. Else null.'
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/CardText'
      required:
      - cards
      - missing
      - given
    Play:
      description: The answer of `play`. Only `seats` is for the players, and each only their own.
      type: object
      properties:
        legal:
          description: Whether every move was legal.
          type: boolean
          examples:
          - true
        violation:
          description: The first illegal move, or null.
          anyOf:
          - $ref: '#/components/schemas/Violation'
          - type: 'null'
        waiting_for:
          description: The player on turn or, after a win, the losers who have not shown.
          type: array
          items:
            type: string
          examples:
          - - asha
        finished:
          description: Whether nobody is waited for.
          type: boolean
          examples:
          - false
        result:
          description: The score of a legal, finished deal; else null. It has hands that were not shown.
          anyOf:
          - $ref: '#/components/schemas/DealScore'
          - type: 'null'
        last_move:
          description: Null with no moves, or with an illegal one.
          anyOf:
          - $ref: '#/components/schemas/LastMove'
          - type: 'null'
        seats:
          description: By player id.
          $ref: '#/components/schemas/Seats'
          examples:
          - asha:
              wild_joker: 7C
              phase: discard
              turn: asha
              winner: null
              open_pile:
              - KS
              stock_left: 79
              players:
              - id: asha
                out: null
                turns_played: 0
                missed_turns: 0
              - id: bala
                out: null
                turns_played: 0
                missed_turns: 0
              jokers:
              - 7S
              - 7H
              - 7D
              - 7C
              - JK
              toss:
                asha: 7H
                bala: 2D
              rules:
                preset: points
                decks: 2
                printed_jokers_per_deck: 2
                one_deck_up_to: 0
                cut_wild_joker: true
                max_set_size: 4
                joker_only_group: set
                loose_jokers: false
                tunnela: false
                deadwood: life_by_life
                full_count: never
                max_points: 80
                min_loser_points: 0
                deal_show_half: false
                invalid_declaration: 80
                drops_allowed: true
                first_drop: 20
                middle_drop: 40
                missed_turn_limit: 3
                pick_discarded_joker: true
                pool_limit: 101
                rejoin_limit: 79
                hand_size: 13
                pure_sequences: 1
                second_sequence: true
                four_card_sequence: false
                max_jokers_in_sequence: 13
                joker_tunnela: false
                neighbour_jokers: false
                special_wins: false
                leave_costs: max_points
                drop_out_of_turn: false
                pick_discarded_wild: false
                throw_back: true
                split_min_players: 2
                cut_again: false
                missed_turns_in_all: false
                split_after_one_out: false
                share_ties: false
                timeout_is_a_miss: false
              cards:
              - JC
              - 9S
              - 9D
              - 5C
              - 9H
              - AD
              - 9C
              - 6S
              - 3C
              - 3C
              - 8C
              - 8S
              - 3S
              - 10C
              allowed:
              - move: discard
                from: null
              - move: declare
                from: null
              - move: timeout
                from: null
              - move: leave
                from: null
              reasons: []
              advise:
                wild_joker: 7C
                cards:
                - JC
                - 9S
                - 9D
                - 5C
                - 9H
                - AD
                - 9C
                - 6S
                - 3C
                - 3C
                - 8C
                - 8S
                - 3S
                - 10C
                seen:
                - 7C
                open_card: KS
                rules:
                  preset: points
                  decks: 2
                  printed_jokers_per_deck: 2
                  one_deck_up_to: 0
                  cut_wild_joker: true
                  max_set_size: 4
                  joker_only_group: set
                  loose_jokers: false
                  tunnela: false
                  deadwood: life_by_life
                  full_count: never
                  max_points: 80
                  min_loser_points: 0
                  deal_show_half: false
                  invalid_declaration: 80
                  drops_allowed: true
                  first_drop: 20
                  middle_drop: 40
                  missed_turn_limit: 3
                  pick_discarded_joker: true
                  pool_limit: 101
                  rejoin_limit: 79
                  hand_size: 13
                  pure_sequences: 1
                  second_sequence: true
                  four_card_sequence: false
                  max_jokers_in_sequence: 13
                  joker_tunnela: false
                  neighbour_jokers: false
                  special_wins: false
                  leave_costs: max_points
                  drop_out_of_turn: false
                  pick_discarded_wild: false
                  throw_back: true
                  split_min_players: 2
                  cut_again: false
                  missed_turns_in_all: false
                  split_after_one_out: false
                  share_ties: false
                  timeout_is_a_miss: false
                players: 2
                turns_played: 0
                forfeited: 0
              last_move:
                move: draw
                player: asha
                from: stock
                card: 10C
              drop_cost: 40
              result: null
            bala:
              wild_joker: 7C
              phase: discard
              turn: asha
              winner: null
              open_pile:
              - KS
              stock_left: 79
              players:
              - id: asha
                out: null
                turns_played: 0
                missed_turns: 0
              - id: bala
                out: null
                turns_played: 0
                missed_turns: 0
              jokers:
              - 7S
              - 7H
              - 7D
              - 7C
              - JK
              toss:
                asha: 7H
                bala: 2D
              rules:
                preset: points
                decks: 2
                printed_jokers_per_deck: 2
                one_deck_up_to: 0
                cut_wild_joker: true
                max_set_size: 4
                joker_only_group: set
                loose_jokers: false
                tunnela: false
                deadwood: life_by_life
                full_count: never
                max_points: 80
                min_loser_points: 0
                deal_show_half: false
                invalid_declaration: 80
                drops_allowed: true
                first_drop: 20
                middle_drop: 40
                missed_turn_limit: 3
                pick_discarded_joker: true
                pool_limit: 101
                rejoin_limit: 79
                hand_size: 13
                pure_sequences: 1
                second_sequence: true
                four_card_sequence: false
                max_jokers_in_sequence: 13
                joker_tunnela: false
                neighbour_jokers: false
                special_wins: false
                leave_costs: max_points
                drop_out_of_turn: false
                pick_discarded_wild: false
                throw_back: true
                split_min_players: 2
                cut_again: false
                missed_turns_in_all: false
                split_after_one_out: false
                share_ties: false
                timeout_is_a_miss: false
              cards:
              - 9H
              - 5S
              - KS
              - 4C
              - 4C
              - 10S
              - QS
              - QH
              - 10H
              - 4H
              - 5H
              - 5C
              - 8S
              allowed:
              - move: leave
                from: null
              reasons: []
              advise:
                wild_joker: 7C
                cards:
                - 9H
                - 5S
                - KS
                - 4C
                - 4C
                - 10S
                - QS
                - QH
                - 10H
                - 4H
                - 5H
                - 5C
                - 8S
                seen:
                - 7C
                open_card: KS
                rules:
                  preset: points
                  decks: 2
                  printed_jokers_per_deck: 2
                  one_deck_up_to: 0
                  cut_wild_joker: true
                  max_set_size: 4
                  joker_only_group: set
                  loose_jokers: false
                  tunnela: false
                  deadwood: life_by_life
                  full_count: never
                  max_points: 80
                  min_loser_points: 0
                  deal_show_half: false
                  invalid_declaration: 80
                  drops_allowed: true
                  first_drop: 20
                  middle_drop: 40
                  missed_turn_limit: 3
                  pick_discarded_joker: true
                  pool_limit: 101
                  rejoin_limit: 79
                  hand_size: 13
                  pure_sequences: 1
                  second_sequence: true
                  four_card_sequence: false
                  max_jokers_in_sequence: 13
                  joker_tunnela: false
                  neighbour_jokers: false
                  special_wins: false
                  leave_costs: max_points
                  drop_out_of_turn: false
                  pick_discarded_wild: false
                  throw_back: true
                  split_min_players: 2
                  cut_again: false
                  missed_turns_in_all: false
                  split_after_one_out: false
                  share_ties: false
                  timeout_is_a_miss: false
                players: 2
                turns_played: 0
                forfeited: 0
              last_move:
                move: draw
                player: asha
                from: stock
                card: null
              drop_cost: 20
              result: null
        replay:
          description: The legal moves so far, as a `replay` request. It shows every card.
          $ref: '#/components/schemas/ReplayRequest'
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - '7'
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
      required:
      - legal
      - violation
      - waiting_for
      - finished
      - result
      - last_move
      - seats
      - replay
      - wild_rank
      - rules
    PlayRequest:
      description: A deal from a seed, and the players' moves so far.
      type: object
      properties:
        players:
          description: The players' ids, in seating order.
          type: array
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 2
          maxItems: 6
          examples:
          - - asha
            - bala
        seed:
          description: Any text. Keep it secret until the deal is over.
          type: string
          minLength: 1
          maxLength: 1024
          examples:
          - table-7
        toss:
          description: Whether a toss sets the turn order; by default, true.
          type:
          - boolean
          - 'null'
          examples:
          - true
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
        moves:
          description: The moves, in order.
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/LiveMove'
          minItems: 0
          maxItems: 5012
        again:
          description: Marks a call that is repeated, as for a reconnect. It gives the same answer, and
            the service neither counts it as play nor logs it.
          type:
          - boolean
          - 'null'
          examples:
          - true
      required:
      - players
      - seed
      additionalProperties: false
    PlayerReview:
      description: One player's hand as dealt, their play and their luck.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        groups:
          description: The cards in their planned groups, with any spare ones last.
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Card'
          examples:
          - - - 4C
              - 5C
              - 6C
              - 7C
            - - 10H
              - 10D
              - QS
            - - 2D
              - 3D
              - QH
            - - KS
              - JK
            - - 8S
        distance:
          description: As in `advise` for a win; null under rules with no advice.
          type:
          - integer
          - 'null'
          examples:
          - 1
        decisions:
          description: How many of their moves were judged.
          type: integer
          examples:
          - 2
        mistakes:
          description: How many of each kind that they made.
          $ref: '#/components/schemas/MistakeCounts'
          examples:
          - missed_win: 1
        luck:
          description: Null under rules with no advice.
          anyOf:
          - $ref: '#/components/schemas/Luck'
          - type: 'null'
        cost:
          description: The points that their mistakes cost.
          type: number
          examples:
          - 19.1
      required:
      - id
      - groups
      - distance
      - decisions
      - mistakes
      - luck
    PlayerScore:
      description: One player's part in a scored deal.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        outcome:
          description: What became of the player.
          $ref: '#/components/schemas/Outcome'
          examples:
          - won
        points:
          description: The player's points in this deal.
          type: integer
          examples:
          - 0
        hand:
          description: The player's judged hand, or null if no cards were needed.
          anyOf:
          - $ref: '#/components/schemas/ShownHand'
          - type: 'null'
      required:
      - id
      - outcome
      - points
      - hand
    PlayerState:
      description: How one player stands in a deal.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        cards:
          description: The cards held.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 4C
            - 5C
            - 6C
            - 7C
            - KS
            - QS
            - JK
            - 2D
            - 3D
            - 8S
            - 10H
            - 10D
            - QH
        out:
          description: How the player went out; null for all the others.
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
          examples:
          - first_drop
        turns_played:
          description: Turns finished, missed ones too.
          type: integer
          examples:
          - 1
        missed_turns:
          description: Missed turns that count towards the limit.
          type: integer
          examples:
          - 0
        reasons:
          description: Why the player's show was wrong, if it was.
          type: array
          items:
            $ref: '#/components/schemas/Reason'
      required:
      - id
      - cards
      - out
      - turns_played
      - missed_turns
    PlayerStatus:
      description: What everyone at the table knows of a player.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        out:
          description: How the player went out; null for all the others.
          anyOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
          examples:
          - invalid_declaration
        turns_played:
          description: Turns finished, missed ones and a drop on turn too.
          type: integer
          examples:
          - 0
        missed_turns:
          description: Missed turns that count towards the limit.
          type: integer
          examples:
          - 0
      required:
      - id
      - out
      - turns_played
      - missed_turns
    PointsByPlayer:
      description: Each loser's points, by id. The winner may be left out.
      type: object
      additionalProperties:
        type: integer
        minimum: 0
        maximum: 1000000000
      maxProperties: 6
      examples:
      - bala: 40
        chitra: 25
    PointsPlayer:
      description: What one player of a points game pays or takes.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        points:
          description: The points that the player pays for.
          type: integer
          examples:
          - 0
        pays:
          description: What the player pays.
          $ref: '#/components/schemas/Money'
          examples:
          - '0.00'
        prize:
          description: What the player takes.
          $ref: '#/components/schemas/Money'
          examples:
          - '2.76'
      required:
      - id
      - points
      - pays
      - prize
    PointsSettlement:
      description: The answer of `settle_points`.
      type: object
      properties:
        winner:
          description: Who won.
          type: string
          examples:
          - asha
        prize:
          description: The prize on offer.
          $ref: '#/components/schemas/Money'
          examples:
          - '2.76'
        fee:
          description: What was paid in, less the prize.
          $ref: '#/components/schemas/Money'
          examples:
          - '0.49'
        players:
          description: The players, in the request's order.
          type: array
          items:
            $ref: '#/components/schemas/PointsPlayer'
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        warnings:
          description: What looks wrong in the deals, though it is allowed.
          type: array
          items:
            $ref: '#/components/schemas/GameWarning'
      required:
      - winner
      - prize
      - fee
      - players
      - rules
    PoolDealResult:
      description: A deal's result in a pool, and who left or rejoined after it.
      type: object
      properties:
        winner:
          description: Who won the deal.
          type:
          - string
          - integer
          minLength: 1
          maxLength: 64
          examples:
          - asha
        points:
          description: Each loser's points, by id. The winner may be left out.
          $ref: '#/components/schemas/PointsByPlayer'
          examples:
          - bala: 40
            chitra: 25
        left:
          description: Who left the game after it. Not in a points game.
          type:
          - array
          - 'null'
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 0
          maxItems: 6
          examples:
          - - chitra
        players:
          description: Part of `score_deal`'s answer. It is read only to warn.
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PlayerScore'
        leavers:
          description: Part of `score_deal`'s answer. It is read only to warn, of any who are not in `left`.
          type:
          - array
          - 'null'
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 0
          maxItems: 6
          examples:
          - []
        wild_rank:
          description: Part of `score_deal`'s answer, and passed over.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Part of `score_deal`'s answer. It is read only to warn.
          anyOf:
          - $ref: '#/components/schemas/RulesUsed'
          - type: 'null'
        rejoin:
          description: Who paid to come back, one point above the highest total still in. Only those whom
            this deal put out on points may, and only if two others are still in with none above `rejoin_limit`.
            The answer's `can_rejoin` says who.
          type:
          - array
          - 'null'
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 0
          maxItems: 6
          examples:
          - - bala
        rejoin_paid:
          description: What each of those paid, by id; by default, the buy-in.
          anyOf:
          - $ref: '#/components/schemas/PaidByPlayer'
          - type: 'null'
          examples:
          - bala: '50'
      required:
      - winner
      - points
      additionalProperties: false
    PoolPlayer:
      description: How one player of a pool stands.
      type: object
      properties:
        id:
          description: The player's id.
          type: string
          examples:
          - asha
        total:
          description: The player's total.
          type: integer
          examples:
          - 0
        out:
          description: Whether the player is out of the pool.
          type: boolean
          examples:
          - false
        entries:
          description: Buy-ins paid, rejoins included.
          type: integer
          examples:
          - 1
        drops_left:
          description: First drops that the player can make without going out.
          type: integer
          examples:
          - 5
        can_rejoin:
          description: Whether the player may be added to the last deal's `rejoin`.
          type: boolean
          examples:
          - false
        prize:
          description: What the player takes; zero until the game is over.
          $ref: '#/components/schemas/Money'
          examples:
          - '0.00'
      required:
      - id
      - total
      - out
      - entries
      - drops_left
      - can_rejoin
      - prize
    PoolSettlement:
      description: The answer of `settle_pool`.
      type: object
      properties:
        finished:
          description: Whether the game is over.
          type: boolean
          examples:
          - false
        winners:
          description: Who won; empty until the game is over.
          type: array
          items:
            type: string
          examples:
          - []
        prize:
          description: The prize on offer.
          $ref: '#/components/schemas/Money'
          examples:
          - '85.00'
        fee:
          description: What was paid in, less the prize.
          $ref: '#/components/schemas/Money'
          examples:
          - '15.00'
        splits_allowed:
          description: The splits that the rules allow now; empty once finished.
          type: array
          items:
            $ref: '#/components/schemas/Split'
          examples:
          - - equal
        players:
          description: The players, in the request's order.
          type: array
          items:
            $ref: '#/components/schemas/PoolPlayer'
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        warnings:
          description: What looks wrong in the deals, though it is allowed.
          type: array
          items:
            $ref: '#/components/schemas/GameWarning'
      required:
      - finished
      - winners
      - prize
      - fee
      - splits_allowed
      - players
      - rules
    PoolStart:
      description: How a player stood before the first deal listed.
      type: object
      properties:
        total:
          description: The player's points so far.
          type: integer
          minimum: 0
          maximum: 1000000000
          examples:
          - 70
        entries:
          description: Buy-ins paid so far; by default, 1.
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000000
          examples:
          - 1
      required:
      - total
      additionalProperties: false
    PresetOptions:
      description: Every option's value, by name.
      type: object
      additionalProperties:
        type:
        - integer
        - boolean
        - string
      examples:
      - first_drop: 25
    Presets:
      description: Each preset's options, by the preset's name.
      type: object
      additionalProperties:
        $ref: '#/components/schemas/PresetOptions'
      examples:
      - points:
          decks: 2
          printed_jokers_per_deck: 2
          one_deck_up_to: 0
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: life_by_life
          full_count: never
          max_points: 80
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 80
          drops_allowed: true
          first_drop: 20
          middle_drop: 40
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 101
          rejoin_limit: 79
          hand_size: 13
          pure_sequences: 1
          second_sequence: true
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        pool-61:
          decks: 2
          printed_jokers_per_deck: 2
          one_deck_up_to: 0
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: life_by_life
          full_count: never
          max_points: 60
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 60
          drops_allowed: true
          first_drop: 15
          middle_drop: 30
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 61
          rejoin_limit: 44
          hand_size: 13
          pure_sequences: 1
          second_sequence: true
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        pool-101:
          decks: 2
          printed_jokers_per_deck: 2
          one_deck_up_to: 0
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: life_by_life
          full_count: never
          max_points: 80
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 80
          drops_allowed: true
          first_drop: 20
          middle_drop: 40
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 101
          rejoin_limit: 79
          hand_size: 13
          pure_sequences: 1
          second_sequence: true
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        pool-201:
          decks: 2
          printed_jokers_per_deck: 2
          one_deck_up_to: 0
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: life_by_life
          full_count: never
          max_points: 80
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 80
          drops_allowed: true
          first_drop: 25
          middle_drop: 50
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 201
          rejoin_limit: 174
          hand_size: 13
          pure_sequences: 1
          second_sequence: true
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        deals:
          decks: 2
          printed_jokers_per_deck: 2
          one_deck_up_to: 0
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: life_by_life
          full_count: never
          max_points: 80
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 80
          drops_allowed: true
          first_drop: 20
          middle_drop: 40
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 101
          rejoin_limit: 79
          hand_size: 13
          pure_sequences: 1
          second_sequence: true
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        classic:
          decks: 2
          printed_jokers_per_deck: 2
          one_deck_up_to: 4
          cut_wild_joker: false
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: unmatched
          full_count: never
          max_points: 130
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 130
          drops_allowed: false
          first_drop: 20
          middle_drop: 40
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 101
          rejoin_limit: 79
          hand_size: 13
          pure_sequences: 1
          second_sequence: true
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        ten-card:
          decks: 2
          printed_jokers_per_deck: 1
          one_deck_up_to: 2
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: set
          loose_jokers: false
          tunnela: false
          deadwood: life_by_life
          full_count: never
          max_points: 60
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 60
          drops_allowed: true
          first_drop: 20
          middle_drop: 40
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 101
          rejoin_limit: 79
          hand_size: 10
          pure_sequences: 1
          second_sequence: false
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: false
          neighbour_jokers: false
          special_wins: false
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
        twenty-one-card:
          decks: 3
          printed_jokers_per_deck: 1
          one_deck_up_to: 0
          cut_wild_joker: true
          max_set_size: 4
          joker_only_group: sequence
          loose_jokers: false
          tunnela: true
          deadwood: life_by_life
          full_count: never
          max_points: 120
          min_loser_points: 0
          deal_show_half: false
          invalid_declaration: 120
          drops_allowed: true
          first_drop: 30
          middle_drop: 70
          missed_turn_limit: 3
          pick_discarded_joker: true
          pool_limit: 101
          rejoin_limit: 79
          hand_size: 21
          pure_sequences: 3
          second_sequence: false
          four_card_sequence: false
          max_jokers_in_sequence: 13
          joker_tunnela: true
          neighbour_jokers: true
          special_wins: true
          leave_costs: max_points
          drop_out_of_turn: false
          pick_discarded_wild: false
          throw_back: true
          split_min_players: 2
          cut_again: false
          missed_turns_in_all: false
          split_after_one_out: false
          share_ties: false
          timeout_is_a_miss: false
    Problem:
      description: Why a request was refused (RFC 9457).
      type: object
      properties:
        title:
          description: The HTTP status in words.
          type: string
          examples:
          - Unprocessable Content
        status:
          description: The HTTP status.
          type: integer
          examples:
          - 422
        code:
          description: A stable name for the refusal.
          type: string
          examples:
          - not_allowed
        detail:
          description: What is wrong, and what to send. The wording may change.
          type: string
          examples:
          - These rules allow no drops.
        errors:
          description: Each place at fault; at most 20.
          type: array
          items:
            $ref: '#/components/schemas/ProblemPlace'
      required:
      - title
      - status
      - code
      - detail
      - errors
    ProblemPlace:
      description: One place at fault in a request.
      type: object
      properties:
        pointer:
          description: The place, as a JSON Pointer.
          type: string
          examples:
          - /event
        detail:
          description: What is wrong, and what to send. The wording may change.
          type: string
          examples:
          - These rules allow no drops.
      required:
      - pointer
      - detail
    Reason:
      description: One fault of a declaration. `group` counts from 0, and is None for the whole hand.
      type: object
      properties:
        code:
          description: A stable name for the fault.
          $ref: '#/components/schemas/ReasonCode'
          examples:
          - duplicate_in_set
        message:
          description: The fault in words that a player can be shown. The wording may change.
          type: string
          examples:
          - 3H appears twice, and a set needs different suits.
        group:
          description: The group at fault, counted from 0; null for the whole hand.
          type:
          - integer
          - 'null'
          examples:
          - 3
        cards:
          description: The repeated cards, else the group's, else none.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 3H
      required:
      - code
      - message
      - group
      - cards
    ReasonCode:
      description: Why a declaration is invalid.
      type: string
      enum:
      - wrong_card_count
      - too_many_copies
      - missing_pure_sequence
      - missing_second_sequence
      - too_few_cards
      - duplicate_in_set
      - set_too_large
      - duplicate_in_sequence
      - sequence_wraps
      - sequence_gap
      - not_a_meld
      - missing_long_sequence
      - too_many_jokers
      - only_jokers
      examples:
      - duplicate_in_set
    Record:
      description: One request, and optionally what someone claims its answer to be.
      type: object
      properties:
        id:
          description: Any text, to tell records apart.
          type:
          - string
          - 'null'
          examples:
          - deal-17/bala
        op:
          description: The operation.
          $ref: '#/components/schemas/OperationName'
          examples:
          - score
        request:
          description: The operation's request.
          $ref: '#/components/schemas/RecordValue'
          examples:
          - wild_joker: QH
            groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
        claimed:
          description: 'Any part of the answer, or `{"code": ...}` for a refusal.'
          anyOf:
          - $ref: '#/components/schemas/RecordValue'
          - type: 'null'
          examples:
          - points: 43
        disputed:
          description: In a decision log, the claim that a caller made in vain.
          anyOf:
          - $ref: '#/components/schemas/RecordValue'
          - type: 'null'
          examples:
          - points: 53
        tags:
          description: In a vector, what it tests.
          type:
          - array
          - 'null'
          items:
            type: string
          minItems: 0
          maxItems: 50
          examples:
          - - ace_low
        time:
          description: When it was decided.
          type:
          - string
          - 'null'
          examples:
          - '2026-03-01T18:30:00Z'
        version:
          description: The version of what decided it.
          type:
          - string
          - 'null'
          examples:
          - '4.2'
      required:
      - op
      - request
      additionalProperties: false
    RecordResult:
      description: What became of one record.
      type: object
      properties:
        id:
          description: The record's id, or null.
          type:
          - string
          - 'null'
          examples:
          - deal-17/bala
        status:
          description: The HTTP status.
          type: integer
          examples:
          - 200
        response:
          description: The operation's answer, when the status is 200.
          $ref: '#/components/schemas/RecordValue'
          examples:
          - valid: false
            possible: true
            reasons:
            - code: not_a_meld
              message: KC 9D 7S 2H is neither a sequence in one suit nor a set of one rank.
              group: 3
              cards:
              - KC
              - 9D
              - 7S
              - 2H
            groups:
            - cards:
              - AS
              - 2S
              - 3S
              kind: pure_sequence
              reads_as:
              - AS
              - 2S
              - 3S
              deadwood: 0
              given: null
            - cards:
              - 8H
              - 9H
              - JK
              kind: impure_sequence
              reads_as:
              - 8H
              - 9H
              - 10H
              deadwood: 0
              given: null
            - cards:
              - 5D
              - 5S
              - 5H
              kind: set
              reads_as:
              - 5D
              - 5S
              - 5H
              deadwood: 0
              given: null
            - cards:
              - KC
              - 9D
              - 7S
              - 2H
              kind: invalid
              reads_as: null
              deadwood: 28
              given: null
            deadwood: 28
            wild_rank: Q
            rules:
              preset: points
              fingerprint: 44136fa355b3
            special_win: null
            points: 28
        problem:
          description: The refusal, when it is not.
          $ref: '#/components/schemas/Problem'
        agrees:
          description: Whether the claim holds. Only for a record with `claimed`.
          type: boolean
          examples:
          - false
        differences:
          description: Where the claim fails. Only for a record with `claimed`.
          type: array
          items:
            $ref: '#/components/schemas/Difference'
      required:
      - id
      - status
    RecordValue:
      description: An object whose fields depend on the record's `op`.
      type: object
      additionalProperties: true
      examples:
      - wild_joker: QH
        groups: AS 2S 3S | 8H 9H JK | 5D 5S 5H | KC 9D 7S 2H
    Replay:
      description: The answer of `replay`.
      type: object
      properties:
        legal:
          description: Whether every move was legal.
          type: boolean
          examples:
          - true
        violation:
          description: The first illegal move, or null.
          anyOf:
          - $ref: '#/components/schemas/Violation'
          - type: 'null'
        finished:
          description: Whether the legal moves ended the deal.
          type: boolean
          examples:
          - true
        result:
          description: The score of a legal, finished deal; else null.
          anyOf:
          - $ref: '#/components/schemas/DealScore'
          - type: 'null'
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        state:
          description: Where the deal stands. It is always given.
          anyOf:
          - $ref: '#/components/schemas/DealState'
          - type: 'null'
        view:
          description: What the player named in `view` can know; else null.
          anyOf:
          - $ref: '#/components/schemas/View'
          - type: 'null'
        unverified_reshuffles:
          description: How many reshuffles were not the ones that `seed` gives, or were skipped when due.
          type: integer
          examples:
          - 0
      required:
      - legal
      - violation
      - finished
      - result
      - wild_rank
      - rules
    ReplayRequest:
      description: A deal's log to check.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - QH
        players:
          description: The hands as dealt, in turn order.
          type: array
          items:
            $ref: '#/components/schemas/StartingHand'
          minItems: 2
          maxItems: 6
        open_card:
          description: The first card of the open pile.
          $ref: '#/components/schemas/CardText'
          examples:
          - 4D
        stock:
          description: The stock, top first. With it, every draw is checked.
          anyOf:
          - $ref: '#/components/schemas/Stock'
          - type: 'null'
        moves:
          description: The moves, in order.
          type: array
          items:
            $ref: '#/components/schemas/LoggedMove'
          minItems: 0
          maxItems: 7512
        view:
          description: A player whose request to `advise` is wanted.
          type:
          - string
          - integer
          - 'null'
          minLength: 1
          maxLength: 64
          examples:
          - bala
        seed:
          description: The deal must then be the one that this seed gives.
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 1024
          examples:
          - table-7
        toss:
          description: With `seed`, it must be that seed's, and give the turn order.
          anyOf:
          - $ref: '#/components/schemas/Toss'
          - type: 'null'
          examples:
          - asha: 7H
            bala: 2D
        wild_rank:
          description: Part of `shuffle`'s answer, and passed over.
          type:
          - string
          - 'null'
          examples:
          - '7'
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - wild_joker
      - players
      - open_card
      - moves
      additionalProperties: false
    Review:
      description: 'The answer of `review`: that of `replay`, and more.'
      type: object
      properties:
        legal:
          description: Whether every move was legal.
          type: boolean
          examples:
          - true
        violation:
          description: The first illegal move, or null.
          anyOf:
          - $ref: '#/components/schemas/Violation'
          - type: 'null'
        finished:
          description: Whether the legal moves ended the deal.
          type: boolean
          examples:
          - false
        result:
          description: The score of a legal, finished deal; else null.
          anyOf:
          - $ref: '#/components/schemas/DealScore'
          - type: 'null'
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        state:
          description: Where the deal stands. It is always given.
          anyOf:
          - $ref: '#/components/schemas/DealState'
          - type: 'null'
        view:
          description: What the player named in `view` can know; else null.
          anyOf:
          - $ref: '#/components/schemas/View'
          - type: 'null'
        unverified_reshuffles:
          description: How many reshuffles were not the ones that `seed` gives, or were skipped when due.
          type: integer
          examples:
          - 0
        wild_joker:
          description: The cut card, or its rank.
          type:
          - string
          - 'null'
          examples:
          - QH
        jokers:
          description: The cards that are jokers in this deal.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - QS
            - QH
            - QD
            - QC
            - JK
        open_card:
          description: The first card of the open pile.
          $ref: '#/components/schemas/Card'
          examples:
          - 4D
        steps:
          description: One for each legal move.
          type: array
          items:
            $ref: '#/components/schemas/ReviewStep'
        players:
          description: In turn order.
          type: array
          items:
            $ref: '#/components/schemas/PlayerReview'
        illegal_step:
          description: Null if every move was legal.
          anyOf:
          - $ref: '#/components/schemas/IllegalStep'
          - type: 'null'
      required:
      - legal
      - violation
      - finished
      - result
      - wild_rank
      - rules
      - wild_joker
      - jokers
      - open_card
      - steps
      - players
    ReviewRequest:
      description: A deal's log to review.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - QH
        players:
          description: The hands as dealt, in turn order.
          type: array
          items:
            $ref: '#/components/schemas/StartingHand'
          minItems: 2
          maxItems: 6
        open_card:
          description: The first card of the open pile.
          $ref: '#/components/schemas/CardText'
          examples:
          - 4D
        stock:
          description: The stock, top first. With it, every draw is checked.
          anyOf:
          - $ref: '#/components/schemas/Stock'
          - type: 'null'
        moves:
          description: The moves, in order.
          type: array
          items:
            $ref: '#/components/schemas/LoggedMove'
          minItems: 0
          maxItems: 7512
        view:
          description: A player whose request to `advise` is wanted.
          type:
          - string
          - integer
          - 'null'
          minLength: 1
          maxLength: 64
          examples:
          - bala
        seed:
          description: The deal must then be the one that this seed gives.
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 1024
          examples:
          - table-7
        toss:
          description: With `seed`, it must be that seed's, and give the turn order.
          anyOf:
          - $ref: '#/components/schemas/Toss'
          - type: 'null'
          examples:
          - asha: 7H
            bala: 2D
        wild_rank:
          description: Part of `shuffle`'s answer, and passed over.
          type:
          - string
          - 'null'
          examples:
          - '7'
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - wild_joker
      - players
      - open_card
      - moves
      additionalProperties: false
    ReviewStep:
      description: One legal move, and how things stood after it.
      type: object
      properties:
        player:
          description: Who moved; null for a reshuffle.
          type:
          - string
          - 'null'
          examples:
          - asha
        move:
          description: What they did.
          $ref: '#/components/schemas/ReviewedMove'
        cards:
          description: Their hand after it.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 4C
            - 5C
            - 6C
            - 7C
            - KS
            - QS
            - JK
            - 2D
            - 3D
            - 8S
            - 10H
            - 10D
            - QH
            - 4D
        groups:
          description: The cards in their planned groups, with any spare ones last.
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Card'
          examples:
          - - - 2D
              - 3D
              - 4D
            - - 4C
              - 5C
              - 6C
              - 7C
            - - 10H
              - 10D
              - QS
            - - KS
              - QH
              - JK
            - - 8S
        open_card:
          description: The top of the open pile after it.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - 8S
        stock_left:
          description: Cards in the stock after it, not counting the cut card.
          type: integer
          examples:
          - 80
        is_out:
          description: Whether the player is out of the deal after it.
          type: boolean
          examples:
          - false
        distance:
          description: As in `advise` for a win; null under rules with no advice.
          type:
          - integer
          - 'null'
          examples:
          - 0
        outs:
          description: As in `advise` for a win, by what the player could see.
          type:
          - integer
          - 'null'
          examples:
          - 0
        best:
          description: The choice of most value; null for a move that is not judged.
          anyOf:
          - $ref: '#/components/schemas/ReviewedMove'
          - type: 'null'
        mistake:
          description: What went wrong, if `cost` is 2 or more; else null.
          anyOf:
          - $ref: '#/components/schemas/Mistake'
          - type: 'null'
          examples:
          - missed_win
        explanation:
          description: The mistake, for a learner. The wording may change.
          type:
          - string
          - 'null'
          examples:
          - You could have declared and won.
        cost:
          description: The points that it loses against `best`; null if it is not judged.
          type:
          - number
          - 'null'
          examples:
          - 0.0
        would_help:
          description: With a mistake, the unseen cards that help the hand that `best` keeps or draws
            to.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - []
      required:
      - player
      - move
      - cards
      - groups
      - open_card
      - stock_left
      - is_out
      - distance
      - outs
      - best
      - mistake
      - explanation
    ReviewedMove:
      description: A move that was made, or the best that could have been.
      type: object
      properties:
        move:
          description: The kind of move.
          $ref: '#/components/schemas/MoveName'
          examples:
          - draw
        from:
          description: The pile, for a draw; else null.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - open
        card:
          description: The card drawn or thrown, if there is one to name.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - 4D
      required:
      - move
      - from
      - card
    RuleOptions:
      description: A preset, and the options in which the table differs from it.
      type: object
      properties:
        preset:
          description: The preset to start from; by default, the operation's own.
          type:
          - string
          - 'null'
          examples:
          - points
        fingerprint:
          description: 'Pins the rules: it must be that of the rules given.'
          type:
          - string
          - 'null'
          examples:
          - 44136fa355b3
        changes:
          description: 'Part of `shuffle`''s answer: more options.'
          anyOf:
          - $ref: '#/components/schemas/PresetOptions'
          - type: 'null'
          examples:
          - first_drop: 25
        decks:
          description: 'Decks in the pack. In the `points` preset: 2.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 3
          examples:
          - 2
        printed_jokers_per_deck:
          description: 'Printed jokers in each deck. In the `points` preset: 2.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2
          examples:
          - 2
        one_deck_up_to:
          description: 'A table of up to this many players uses one deck. A lone hand ignores this. In
            the `points` preset: 0.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 4
          examples:
          - 0
        cut_wild_joker:
          description: 'Whether dealing cuts a wild joker. In the `points` preset: true.'
          type:
          - boolean
          - 'null'
          examples:
          - true
        max_set_size:
          description: 'The most cards in a set, jokers included. In the `points` preset: 4.'
          type:
          - integer
          - 'null'
          minimum: 4
          maximum: 13
          examples:
          - 5
        joker_only_group:
          description: 'What three or more jokers alone count as. In the `points` preset: set.'
          anyOf:
          - $ref: '#/components/schemas/JokerOnlyGroupRule'
          - type: 'null'
          examples:
          - set
        loose_jokers:
          description: 'Whether jokers that form no meld may be set aside. In the `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        tunnela:
          description: 'Whether three copies of one card are a pure sequence. In the `points` preset:
            false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        deadwood:
          description: 'When melds stop counting against a hand. In the `points` preset: life_by_life.'
          anyOf:
          - $ref: '#/components/schemas/DeadwoodRule'
          - type: 'null'
          examples:
          - life_by_life
        full_count:
          description: 'When a loser scores max_points whatever the cards. In the `points` preset: never.'
          anyOf:
          - $ref: '#/components/schemas/FullCountRule'
          - type: 'null'
          examples:
          - never
        max_points:
          description: 'The cap on every score and penalty. In the `points` preset: 80.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 210
          examples:
          - 80
        min_loser_points:
          description: 'The least that a losing hand scores. In the `points` preset: 0.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 210
          examples:
          - 0
        deal_show_half:
          description: 'Whether a loser who had no turn scores half. In the `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        invalid_declaration:
          description: 'The penalty for a wrong show. In the `points` preset: 80.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 210
          examples:
          - 80
        drops_allowed:
          description: 'Whether a player may drop. In the `points` preset: true.'
          type:
          - boolean
          - 'null'
          examples:
          - true
        first_drop:
          description: 'The penalty for a drop on the first turn. In the `points` preset: 20.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 210
          examples:
          - 20
        middle_drop:
          description: 'The penalty for a later drop. In the `points` preset: 40.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 210
          examples:
          - 40
        missed_turn_limit:
          description: 'Missed turns that put a player out. In the `points` preset: 3.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10
          examples:
          - 3
        pick_discarded_joker:
          description: 'Whether a joker may be drawn from the open pile. In the `points` preset: true.'
          type:
          - boolean
          - 'null'
          examples:
          - true
        pool_limit:
          description: 'The total that puts a player out of a pool. In the `points` preset: 101.'
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 10000
          examples:
          - 101
        rejoin_limit:
          description: 'The highest total at the table that still lets a player rejoin a pool. In the
            `points` preset: 79.'
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10000
          examples:
          - 79
        hand_size:
          description: 'Cards in a hand. In the `points` preset: 13.'
          type:
          - integer
          - 'null'
          minimum: 10
          maximum: 21
          examples:
          - 13
        pure_sequences:
          description: 'Pure sequences that a declaration needs. In the `points` preset: 1.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 3
          examples:
          - 1
        second_sequence:
          description: 'Whether it needs one more sequence, pure or not. In the `points` preset: true.'
          type:
          - boolean
          - 'null'
          examples:
          - true
        four_card_sequence:
          description: 'Whether some sequence must have four cards or more. In the `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        max_jokers_in_sequence:
          description: 'The most jokers that may stand in, in one sequence. In the `points` preset: 13.'
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 13
          examples:
          - 13
        joker_tunnela:
          description: 'Whether three printed jokers are a pure sequence. In the `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        neighbour_jokers:
          description: 'Whether the cards just above and below the cut card, in its suit, are jokers.
            In the `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        special_wins:
          description: 'Whether three tunnelas, eight dublees or eight jokers win by themselves. In the
            `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        leave_costs:
          description: 'What leaving the table costs. In the `points` preset: max_points.'
          anyOf:
          - $ref: '#/components/schemas/LeaveCostsRule'
          - type: 'null'
          examples:
          - max_points
        drop_out_of_turn:
          description: 'Whether a player who is not on turn may drop. In the `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        pick_discarded_wild:
          description: 'Whether a discarded wild card may be drawn, even if other jokers may not. In the
            `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        throw_back:
          description: 'Whether a card taken from the open pile may go back in that turn. In the `points`
            preset: true.'
          type:
          - boolean
          - 'null'
          examples:
          - true
        split_min_players:
          description: 'A pool that started with fewer players may not be split. In the `points` preset:
            2.'
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 6
          examples:
          - 2
        cut_again:
          description: 'Whether a table cuts again when it cuts a printed joker. In the `points` preset:
            false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        missed_turns_in_all:
          description: 'Whether missed turns count over the whole deal, and not only in a row. In the
            `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        split_after_one_out:
          description: 'Whether no pool may be split while all who began are in. In the `points` preset:
            false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        share_ties:
          description: 'Whether a tied deals game ends, with its prize shared. In the `points` preset:
            false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
        timeout_is_a_miss:
          description: 'Whether a turn is missed if its player draws and then runs out of time. In the
            `points` preset: false.'
          type:
          - boolean
          - 'null'
          examples:
          - false
      additionalProperties: false
    Rules:
      description: A preset's name, or an object of options.
      anyOf:
      - type: string
      - $ref: '#/components/schemas/RuleOptions'
      examples:
      - pool-61
    RulesCatalogue:
      description: Every preset with its options, and what each option means.
      type: object
      properties:
        presets:
          description: The presets that this service knows.
          $ref: '#/components/schemas/Presets'
          examples:
          - points:
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 80
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 80
              drops_allowed: true
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            pool-61:
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 60
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 60
              drops_allowed: true
              first_drop: 15
              middle_drop: 30
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 61
              rejoin_limit: 44
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            pool-101:
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 80
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 80
              drops_allowed: true
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            pool-201:
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 80
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 80
              drops_allowed: true
              first_drop: 25
              middle_drop: 50
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 201
              rejoin_limit: 174
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            deals:
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 80
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 80
              drops_allowed: true
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            classic:
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 4
              cut_wild_joker: false
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: unmatched
              full_count: never
              max_points: 130
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 130
              drops_allowed: false
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            ten-card:
              decks: 2
              printed_jokers_per_deck: 1
              one_deck_up_to: 2
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 60
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 60
              drops_allowed: true
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 10
              pure_sequences: 1
              second_sequence: false
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            twenty-one-card:
              decks: 3
              printed_jokers_per_deck: 1
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: sequence
              loose_jokers: false
              tunnela: true
              deadwood: life_by_life
              full_count: never
              max_points: 120
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 120
              drops_allowed: true
              first_drop: 30
              middle_drop: 70
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 21
              pure_sequences: 3
              second_sequence: false
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: true
              neighbour_jokers: true
              special_wins: true
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
        options:
          description: The options that a request may change.
          type: array
          items:
            $ref: '#/components/schemas/Option'
      required:
      - presets
      - options
    RulesStated:
      description: Which rules gave an answer, with enough to give them again when it is sent back.
      type: object
      properties:
        preset:
          description: The preset that the rules started from.
          type: string
          examples:
          - points
        fingerprint:
          description: The same for the same options, whatever their preset is called.
          type: string
          examples:
          - 44136fa355b3
        changes:
          description: The options that may differ from the preset's, if any do.
          $ref: '#/components/schemas/PresetOptions'
          examples:
          - first_drop: 25
      required:
      - preset
      - fingerprint
    RulesUsed:
      description: Which rules gave an answer.
      type: object
      properties:
        preset:
          description: The preset that the rules started from.
          type: string
          examples:
          - points
        fingerprint:
          description: The same for the same options, whatever their preset is called.
          type: string
          examples:
          - 44136fa355b3
      required:
      - preset
      - fingerprint
    Score:
      description: The answer of `score`.
      type: object
      properties:
        valid:
          description: 'Whether this is a valid declaration: true exactly when there are no reasons.'
          type: boolean
          examples:
          - true
        possible:
          description: False if the cards cannot exist. Check it before fining anyone.
          type: boolean
          examples:
          - true
        reasons:
          description: Every reason why the declaration is invalid.
          type: array
          items:
            $ref: '#/components/schemas/Reason'
        groups:
          description: The groups, each judged.
          type: array
          items:
            $ref: '#/components/schemas/JudgedGroup'
        deadwood:
          description: The value of the cards that are not excused, with no cap.
          type: integer
          examples:
          - 0
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - '7'
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        special_win:
          description: Under `special_wins`, the one that the hand has.
          anyOf:
          - $ref: '#/components/schemas/SpecialWin'
          - type: 'null'
          examples:
          - three_tunnelas
        points:
          description: The loser's points.
          type: integer
          examples:
          - 0
      required:
      - valid
      - possible
      - reasons
      - groups
      - deadwood
      - wild_rank
      - rules
      - points
    ScoreDealRequest:
      description: A finished deal to score.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - QH
        players:
          description: Everyone who was dealt in.
          type: array
          items:
            $ref: '#/components/schemas/DealPlayer'
          minItems: 2
          maxItems: 6
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - wild_joker
      - players
      additionalProperties: false
    ScoreRequest:
      description: A losing hand to score as it was grouped.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - 7H
        groups:
          description: The cards, as the player grouped them.
          $ref: '#/components/schemas/Groups'
          examples:
          - 2S 2S 2S | 9D 9D 9D | JK JK JK | AS 4S 6S 8S 10S QS 2D 4D 6D 8D 10D QD
        had_turn:
          description: Whether the loser had a turn; by default, true.
          type:
          - boolean
          - 'null'
          examples:
          - true
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - twenty-one-card
      required:
      - wild_joker
      - groups
      additionalProperties: false
    SeatView:
      description: All that one player may know. It is safe to send to their device as it is.
      type: object
      properties:
        wild_joker:
          description: The cut card, or null where the rules cut none.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - 7C
        phase:
          description: What the player on turn is to do.
          $ref: '#/components/schemas/Phase'
          examples:
          - discard
        turn:
          description: The player on turn; null once someone has won.
          type:
          - string
          - 'null'
          examples:
          - asha
        winner:
          description: Who has won, or null.
          type:
          - string
          - 'null'
          examples:
          - bala
        open_pile:
          description: In the order thrown, so the last card is the top.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - KS
        stock_left:
          description: Cards in the stock, not counting the cut card.
          type: integer
          examples:
          - 79
        players:
          description: Everyone, in turn order.
          type: array
          items:
            $ref: '#/components/schemas/PlayerStatus'
        jokers:
          description: The cards that are jokers in this deal.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 7S
            - 7H
            - 7D
            - 7C
            - JK
        toss:
          description: The toss; empty when there is none.
          $ref: '#/components/schemas/Toss'
          examples:
          - asha: 7H
            bala: 2D
        rules:
          description: The preset and every option, with this table's `decks`.
          $ref: '#/components/schemas/PresetOptions'
          examples:
          - preset: points
            decks: 2
            printed_jokers_per_deck: 2
            one_deck_up_to: 0
            cut_wild_joker: true
            max_set_size: 4
            joker_only_group: set
            loose_jokers: false
            tunnela: false
            deadwood: life_by_life
            full_count: never
            max_points: 80
            min_loser_points: 0
            deal_show_half: false
            invalid_declaration: 80
            drops_allowed: true
            first_drop: 20
            middle_drop: 40
            missed_turn_limit: 3
            pick_discarded_joker: true
            pool_limit: 101
            rejoin_limit: 79
            hand_size: 13
            pure_sequences: 1
            second_sequence: true
            four_card_sequence: false
            max_jokers_in_sequence: 13
            joker_tunnela: false
            neighbour_jokers: false
            special_wins: false
            leave_costs: max_points
            drop_out_of_turn: false
            pick_discarded_wild: false
            throw_back: true
            split_min_players: 2
            cut_again: false
            missed_turns_in_all: false
            split_after_one_out: false
            share_ties: false
            timeout_is_a_miss: false
        cards:
          description: The player's hand.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - JC
            - 9S
            - 9D
            - 5C
            - 9H
            - AD
            - 9C
            - 6S
            - 3C
            - 3C
            - 8C
            - 8S
            - 3S
            - 10C
        allowed:
          description: What the player may do now.
          type: array
          items:
            $ref: '#/components/schemas/AllowedLiveMove'
        reasons:
          description: Why the player's own show was wrong, if it was.
          type: array
          items:
            $ref: '#/components/schemas/Reason'
        advise:
          description: A request for `advise`; null under rules with no advice.
          anyOf:
          - $ref: '#/components/schemas/View'
          - type: 'null'
        last_move:
          description: The last legal move of any player, or null.
          anyOf:
          - $ref: '#/components/schemas/SeenMove'
          - type: 'null'
        drop_cost:
          description: What a drop costs, now or at the player's next chance; null if they have none.
          type:
          - integer
          - 'null'
          examples:
          - 40
        result:
          description: Once the deal is finished, its score. Of the others' hands, it has those that were
            shown.
          anyOf:
          - $ref: '#/components/schemas/DealScore'
          - type: 'null'
      required:
      - wild_joker
      - phase
      - turn
      - winner
      - open_pile
      - stock_left
      - players
      - cards
      - allowed
      - reasons
      - advise
    Seats:
      description: What each player may know, by id.
      type: object
      additionalProperties:
        $ref: '#/components/schemas/SeatView'
      examples:
      - asha:
          wild_joker: 7C
          phase: discard
          turn: asha
          winner: null
          open_pile:
          - KS
          stock_left: 79
          players:
          - id: asha
            out: null
            turns_played: 0
            missed_turns: 0
          - id: bala
            out: null
            turns_played: 0
            missed_turns: 0
          jokers:
          - 7S
          - 7H
          - 7D
          - 7C
          - JK
          toss:
            asha: 7H
            bala: 2D
          rules:
            preset: points
            decks: 2
            printed_jokers_per_deck: 2
            one_deck_up_to: 0
            cut_wild_joker: true
            max_set_size: 4
            joker_only_group: set
            loose_jokers: false
            tunnela: false
            deadwood: life_by_life
            full_count: never
            max_points: 80
            min_loser_points: 0
            deal_show_half: false
            invalid_declaration: 80
            drops_allowed: true
            first_drop: 20
            middle_drop: 40
            missed_turn_limit: 3
            pick_discarded_joker: true
            pool_limit: 101
            rejoin_limit: 79
            hand_size: 13
            pure_sequences: 1
            second_sequence: true
            four_card_sequence: false
            max_jokers_in_sequence: 13
            joker_tunnela: false
            neighbour_jokers: false
            special_wins: false
            leave_costs: max_points
            drop_out_of_turn: false
            pick_discarded_wild: false
            throw_back: true
            split_min_players: 2
            cut_again: false
            missed_turns_in_all: false
            split_after_one_out: false
            share_ties: false
            timeout_is_a_miss: false
          cards:
          - JC
          - 9S
          - 9D
          - 5C
          - 9H
          - AD
          - 9C
          - 6S
          - 3C
          - 3C
          - 8C
          - 8S
          - 3S
          - 10C
          allowed:
          - move: discard
            from: null
          - move: declare
            from: null
          - move: timeout
            from: null
          - move: leave
            from: null
          reasons: []
          advise:
            wild_joker: 7C
            cards:
            - JC
            - 9S
            - 9D
            - 5C
            - 9H
            - AD
            - 9C
            - 6S
            - 3C
            - 3C
            - 8C
            - 8S
            - 3S
            - 10C
            seen:
            - 7C
            open_card: KS
            rules:
              preset: points
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 80
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 80
              drops_allowed: true
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            players: 2
            turns_played: 0
            forfeited: 0
          last_move:
            move: draw
            player: asha
            from: stock
            card: 10C
          drop_cost: 40
          result: null
        bala:
          wild_joker: 7C
          phase: discard
          turn: asha
          winner: null
          open_pile:
          - KS
          stock_left: 79
          players:
          - id: asha
            out: null
            turns_played: 0
            missed_turns: 0
          - id: bala
            out: null
            turns_played: 0
            missed_turns: 0
          jokers:
          - 7S
          - 7H
          - 7D
          - 7C
          - JK
          toss:
            asha: 7H
            bala: 2D
          rules:
            preset: points
            decks: 2
            printed_jokers_per_deck: 2
            one_deck_up_to: 0
            cut_wild_joker: true
            max_set_size: 4
            joker_only_group: set
            loose_jokers: false
            tunnela: false
            deadwood: life_by_life
            full_count: never
            max_points: 80
            min_loser_points: 0
            deal_show_half: false
            invalid_declaration: 80
            drops_allowed: true
            first_drop: 20
            middle_drop: 40
            missed_turn_limit: 3
            pick_discarded_joker: true
            pool_limit: 101
            rejoin_limit: 79
            hand_size: 13
            pure_sequences: 1
            second_sequence: true
            four_card_sequence: false
            max_jokers_in_sequence: 13
            joker_tunnela: false
            neighbour_jokers: false
            special_wins: false
            leave_costs: max_points
            drop_out_of_turn: false
            pick_discarded_wild: false
            throw_back: true
            split_min_players: 2
            cut_again: false
            missed_turns_in_all: false
            split_after_one_out: false
            share_ties: false
            timeout_is_a_miss: false
          cards:
          - 9H
          - 5S
          - KS
          - 4C
          - 4C
          - 10S
          - QS
          - QH
          - 10H
          - 4H
          - 5H
          - 5C
          - 8S
          allowed:
          - move: leave
            from: null
          reasons: []
          advise:
            wild_joker: 7C
            cards:
            - 9H
            - 5S
            - KS
            - 4C
            - 4C
            - 10S
            - QS
            - QH
            - 10H
            - 4H
            - 5H
            - 5C
            - 8S
            seen:
            - 7C
            open_card: KS
            rules:
              preset: points
              decks: 2
              printed_jokers_per_deck: 2
              one_deck_up_to: 0
              cut_wild_joker: true
              max_set_size: 4
              joker_only_group: set
              loose_jokers: false
              tunnela: false
              deadwood: life_by_life
              full_count: never
              max_points: 80
              min_loser_points: 0
              deal_show_half: false
              invalid_declaration: 80
              drops_allowed: true
              first_drop: 20
              middle_drop: 40
              missed_turn_limit: 3
              pick_discarded_joker: true
              pool_limit: 101
              rejoin_limit: 79
              hand_size: 13
              pure_sequences: 1
              second_sequence: true
              four_card_sequence: false
              max_jokers_in_sequence: 13
              joker_tunnela: false
              neighbour_jokers: false
              special_wins: false
              leave_costs: max_points
              drop_out_of_turn: false
              pick_discarded_wild: false
              throw_back: true
              split_min_players: 2
              cut_again: false
              missed_turns_in_all: false
              split_after_one_out: false
              share_ties: false
              timeout_is_a_miss: false
            players: 2
            turns_played: 0
            forfeited: 0
          last_move:
            move: draw
            player: asha
            from: stock
            card: null
          drop_cost: 20
          result: null
    SeenMove:
      description: A move, as one player saw it.
      type: object
      properties:
        move:
          description: The kind of move.
          $ref: '#/components/schemas/LiveMoveName'
          examples:
          - draw
        player:
          description: Who made it.
          type: string
          examples:
          - asha
        from:
          description: The pile, for a draw; else null.
          anyOf:
          - $ref: '#/components/schemas/Pile'
          - type: 'null'
          examples:
          - stock
        card:
          description: The card drawn or thrown; null for another player's draw from the stock.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - 10C
      required:
      - move
      - player
      - from
      - card
    SettleClassicRequest:
      description: A classic game, finished or not.
      type: object
      properties:
        players:
          description: The players' ids. Answers keep this order.
          type: array
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 2
          maxItems: 6
          examples:
          - - asha
            - bala
            - chitra
        deals:
          description: The results so far, in order.
          type: array
          items:
            $ref: '#/components/schemas/DealResult'
          minItems: 0
          maxItems: 1000
        target:
          description: The total that ends the game.
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000000
          examples:
          - 500
        deal_count:
          description: The number of deals that ends the game.
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          examples:
          - 10
        time_up:
          description: Whether the table has called time; by default, false.
          type:
          - boolean
          - 'null'
          examples:
          - false
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `classic`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - classic
      required:
      - players
      - deals
      additionalProperties: false
    SettleDealsRequest:
      description: A deals game, finished or not.
      type: object
      properties:
        players:
          description: The players' ids. Answers keep this order.
          type: array
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 2
          maxItems: 6
          examples:
          - - asha
            - bala
            - chitra
        multiplier:
          description: 'The house''s cut, as what is left. In a points game the prize is the losers''
            payments times this, so 0.85 keeps 15%. In a pool or deals game it is the buy-in times this,
            from 1 to the number of players: six at 10 with 5.1 play for 51. Rejoins raise that in proportion.
            Send this or `fee_percent`.'
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '2.55'
        fee_percent:
          description: The house's cut, 0 to 100. Send this or `multiplier`.
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '15'
        decimals:
          description: Places in the smallest unit; by default, 2.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 8
          examples:
          - 2
        deals:
          description: The results so far, in order.
          type: array
          items:
            $ref: '#/components/schemas/DealResult'
          minItems: 0
          maxItems: 1000
        deal_count:
          description: The deals to be played, a tie-break aside.
          type: integer
          minimum: 1
          maximum: 1000
          examples:
          - 1
        buy_in:
          description: What each player paid. A free game needs none, and no cut.
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '5'
        starting_chips:
          description: By default, `max_points` times `deal_count`.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          examples:
          - 80
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `deals`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - deals
      required:
      - players
      - deals
      - deal_count
      additionalProperties: false
    SettlePointsRequest:
      description: A points game to settle.
      type: object
      properties:
        players:
          description: The players' ids. Answers keep this order.
          type: array
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 2
          maxItems: 6
          examples:
          - - asha
            - bala
            - chitra
        multiplier:
          description: 'The house''s cut, as what is left. In a points game the prize is the losers''
            payments times this, so 0.85 keeps 15%. In a pool or deals game it is the buy-in times this,
            from 1 to the number of players: six at 10 with 5.1 play for 51. Rejoins raise that in proportion.
            Send this or `fee_percent`.'
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '0.85'
        fee_percent:
          description: The house's cut, 0 to 100. Send this or `multiplier`.
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '15'
        decimals:
          description: Places in the smallest unit; by default, 2.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 8
          examples:
          - 2
        deal:
          description: The deal's result.
          $ref: '#/components/schemas/DealResult'
        point_value:
          description: What each point costs a loser. A free game, at 0, needs no cut.
          $ref: '#/components/schemas/Amount'
          examples:
          - '0.05'
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - players
      - deal
      - point_value
      additionalProperties: false
    SettlePoolRequest:
      description: A pool game, finished or not.
      type: object
      properties:
        players:
          description: The players' ids. Answers keep this order.
          type: array
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 2
          maxItems: 6
          examples:
          - - asha
            - bala
            - chitra
        multiplier:
          description: 'The house''s cut, as what is left. In a points game the prize is the losers''
            payments times this, so 0.85 keeps 15%. In a pool or deals game it is the buy-in times this,
            from 1 to the number of players: six at 10 with 5.1 play for 51. Rejoins raise that in proportion.
            Send this or `fee_percent`.'
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '2.55'
        fee_percent:
          description: The house's cut, 0 to 100. Send this or `multiplier`.
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '15'
        decimals:
          description: Places in the smallest unit; by default, 2.
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 8
          examples:
          - 2
        deals:
          description: The results so far, in order.
          type: array
          items:
            $ref: '#/components/schemas/PoolDealResult'
          minItems: 0
          maxItems: 1000
        buy_in:
          description: The price of one entry. A free game needs none, and no cut.
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '25'
        split:
          description: 'Ends a pool of two or three players by sharing the prize. `equal`: the same each.
            `points`: in proportion to how far each is below `pool_limit`. `drops`: one `drop_value` for
            each drop left above the fewest, and the rest equally. `agreed`: as in `shares`. `points`
            and `drops` need someone to be out.'
          anyOf:
          - $ref: '#/components/schemas/Split'
          - type: 'null'
          examples:
          - agreed
        drop_value:
          description: What a spare drop is worth; by default, the buy-in.
          anyOf:
          - $ref: '#/components/schemas/Amount'
          - type: 'null'
          examples:
          - '10'
        shares:
          description: 'With the split `agreed`: what each player still in takes.'
          anyOf:
          - $ref: '#/components/schemas/SharesByPlayer'
          - type: 'null'
          examples:
          - asha: '40'
            bala: '23.75'
        start:
          description: Known totals to go on from, by id. A player left out starts on 0, with one entry.
          anyOf:
          - $ref: '#/components/schemas/StartByPlayer'
          - type: 'null'
          examples:
          - bala:
              total: 70
              entries: 1
        rules:
          description: A preset's name, or options with an optional `preset`. For example, 'pool-101'.
          $ref: '#/components/schemas/Rules'
          examples:
          - pool-101
      required:
      - players
      - deals
      - rules
      additionalProperties: false
    SharesByPlayer:
      description: 'With the split `agreed`: what each player still in takes.'
      type: object
      additionalProperties:
        $ref: '#/components/schemas/Amount'
      maxProperties: 6
      examples:
      - asha: '40'
        bala: '23.75'
    ShownHand:
      description: A player's hand as the referee judged it.
      type: object
      properties:
        valid:
          description: 'Whether this is a valid declaration: true exactly when there are no reasons.'
          type: boolean
          examples:
          - true
        reasons:
          description: Every reason why the declaration is invalid.
          type: array
          items:
            $ref: '#/components/schemas/Reason'
        groups:
          description: The groups, each judged.
          type: array
          items:
            $ref: '#/components/schemas/JudgedGroup'
        deadwood:
          description: The value of the cards that are not excused, with no cap.
          type: integer
          examples:
          - 0
        special_win:
          description: Under `special_wins`, the one that the hand has.
          anyOf:
          - $ref: '#/components/schemas/SpecialWin'
          - type: 'null'
          examples:
          - three_tunnelas
      required:
      - valid
      - reasons
      - groups
      - deadwood
    Shuffle:
      description: The answer of `shuffle`.
      type: object
      properties:
        seed:
          description: The seed that gives this deal.
          type: string
          examples:
          - table-7
        toss:
          description: The toss; empty when there is none.
          $ref: '#/components/schemas/Toss'
          examples:
          - asha: 7H
            bala: 2D
        players:
          description: The hands, in turn order.
          type: array
          items:
            $ref: '#/components/schemas/DealtHand'
        wild_joker:
          description: The cut card, or null where the rules cut none.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - 7C
        open_card:
          description: The first card of the open pile.
          $ref: '#/components/schemas/Card'
          examples:
          - KS
        stock:
          description: The stock, top first. Its last card is the cut card.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 10C
            - 4S
            - 2H
            - 10C
            - JC
            - 2S
            - 2H
            - 8D
            - 2C
            - 7D
            - 8D
            - 10S
            - KH
            - 8H
            - 9D
            - 3S
            - 7C
            - KD
            - 9C
            - KC
            - QS
            - 2D
            - 7H
            - JK
            - 10H
            - 5D
            - 7S
            - 8H
            - QH
            - QD
            - 8C
            - 5S
            - QC
            - KH
            - 3H
            - 3D
            - KC
            - 6C
            - JH
            - 4D
            - 7D
            - 5D
            - 5H
            - 4S
            - JH
            - 2S
            - AD
            - 7S
            - AC
            - 10D
            - JK
            - 6S
            - JD
            - 2C
            - AH
            - QD
            - 3H
            - JS
            - 6H
            - JS
            - 6H
            - QC
            - JK
            - 6D
            - JD
            - AC
            - 2D
            - 10D
            - 3D
            - AS
            - KD
            - AH
            - 4H
            - AS
            - 6C
            - 4D
            - 7H
            - 6D
            - JK
            - 9S
            - 7C
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - '7'
        rules:
          description: Which rules gave an answer, with enough to give them again when it is sent back.
          $ref: '#/components/schemas/RulesStated'
      required:
      - seed
      - toss
      - players
      - wild_joker
      - open_card
      - stock
      - wild_rank
      - rules
    ShuffleRequest:
      description: A deal to make from a seed.
      type: object
      properties:
        players:
          description: The players' ids, in seating order.
          type: array
          items:
            type:
            - string
            - integer
            minLength: 1
            maxLength: 64
          minItems: 2
          maxItems: 6
          examples:
          - - asha
            - bala
        seed:
          description: Any text; by default, 64 random hex digits.
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 1024
          examples:
          - table-7
        toss:
          description: Whether a toss sets the turn order; by default, true.
          type:
          - boolean
          - 'null'
          examples:
          - true
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - points
      required:
      - players
      additionalProperties: false
    SpecialWin:
      description: A win that needs no lives.
      type: string
      enum:
      - three_tunnelas
      - eight_dublees
      - eight_jokers
      examples:
      - three_tunnelas
    Split:
      description: 'Ends a pool of two or three players by sharing the prize. `equal`: the same each.
        `points`: in proportion to how far each is below `pool_limit`. `drops`: one `drop_value` for each
        drop left above the fewest, and the rest equally. `agreed`: as in `shares`. `points` and `drops`
        need someone to be out.'
      type: string
      enum:
      - equal
      - points
      - drops
      - agreed
      examples:
      - agreed
    StartByPlayer:
      description: Known totals to go on from, by id. A player left out starts on 0, with one entry.
      type: object
      additionalProperties:
        $ref: '#/components/schemas/PoolStart'
      maxProperties: 6
      examples:
      - bala:
          total: 70
          entries: 1
    StartingHand:
      description: A player and the cards they were dealt.
      type: object
      properties:
        id:
          description: The player's id.
          type:
          - string
          - integer
          minLength: 1
          maxLength: 64
          examples:
          - asha
        cards:
          description: The cards as dealt.
          $ref: '#/components/schemas/Cards'
          examples:
          - 4C 5C 6C 7C KS QS JK 2D 3D 8S 10H 10D QH
      required:
      - id
      - cards
      additionalProperties: false
    Stock:
      description: A list of cards, or one text with spaces or commas between cards.
      anyOf:
      - type: array
        items:
          $ref: '#/components/schemas/CardText'
        maxItems: 162
      - type: string
      examples:
      - QH 5H
    Toss:
      description: Each player's tossed card, by id.
      type: object
      additionalProperties:
        $ref: '#/components/schemas/Card'
      examples:
      - asha: 7H
        bala: 2D
    ValidateRequest:
      description: A declaration to judge.
      type: object
      properties:
        wild_joker:
          description: The cut card ('7H'), its rank ('7'), or 'none' or null for no wild joker.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - QH
        groups:
          description: The cards, as the player grouped them.
          $ref: '#/components/schemas/Groups'
          examples:
          - 4C 5C 6C 7C | 6S 7S JK | 2D 3D 4D | 3H 3H 3S
        discard:
          description: The card that finishes. It only counts towards copies.
          anyOf:
          - $ref: '#/components/schemas/CardText'
          - type: 'null'
          examples:
          - 8S
        rules:
          description: A preset's name, or options with an optional `preset`. By default, `points`.
          anyOf:
          - $ref: '#/components/schemas/Rules'
          - type: 'null'
          examples:
          - pool-61
      required:
      - wild_joker
      - groups
      additionalProperties: false
    Validation:
      description: The answer of `validate`.
      type: object
      properties:
        valid:
          description: 'Whether this is a valid declaration: true exactly when there are no reasons.'
          type: boolean
          examples:
          - false
        possible:
          description: False if the cards cannot exist. Check it before fining anyone.
          type: boolean
          examples:
          - true
        reasons:
          description: Every reason why the declaration is invalid.
          type: array
          items:
            $ref: '#/components/schemas/Reason'
        groups:
          description: The groups, each judged.
          type: array
          items:
            $ref: '#/components/schemas/JudgedGroup'
        deadwood:
          description: The value of the cards that are not excused, with no cap.
          type: integer
          examples:
          - 9
        wild_rank:
          description: The rank that is wild, or null.
          type:
          - string
          - 'null'
          examples:
          - Q
        rules:
          description: Which rules gave an answer.
          $ref: '#/components/schemas/RulesUsed'
        special_win:
          description: Under `special_wins`, the one that the hand has.
          anyOf:
          - $ref: '#/components/schemas/SpecialWin'
          - type: 'null'
          examples:
          - three_tunnelas
        penalty:
          description: What the declaration costs.
          type: integer
          examples:
          - 80
      required:
      - valid
      - possible
      - reasons
      - groups
      - deadwood
      - wild_rank
      - rules
      - penalty
    View:
      description: One player's request to `advise`. It holds nothing that they could not know.
      type: object
      properties:
        wild_joker:
          description: The cut card, or its rank.
          type:
          - string
          - 'null'
          examples:
          - 7C
        cards:
          description: The player's hand.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 9H
            - 5S
            - KS
            - 4C
            - 4C
            - 10S
            - QS
            - QH
            - 10H
            - 4H
            - 5H
            - 5C
            - 8S
        seen:
          description: The covered open pile, what others took from it and hold, and the cut card.
          type: array
          items:
            $ref: '#/components/schemas/Card'
          examples:
          - - 7C
        open_card:
          description: The top card of the open pile, if it has one.
          anyOf:
          - $ref: '#/components/schemas/Card'
          - type: 'null'
          examples:
          - KS
        rules:
          description: The preset and every option, with this table's `decks`.
          $ref: '#/components/schemas/PresetOptions'
          examples:
          - preset: points
            decks: 2
            printed_jokers_per_deck: 2
            one_deck_up_to: 0
            cut_wild_joker: true
            max_set_size: 4
            joker_only_group: set
            loose_jokers: false
            tunnela: false
            deadwood: life_by_life
            full_count: never
            max_points: 80
            min_loser_points: 0
            deal_show_half: false
            invalid_declaration: 80
            drops_allowed: true
            first_drop: 20
            middle_drop: 40
            missed_turn_limit: 3
            pick_discarded_joker: true
            pool_limit: 101
            rejoin_limit: 79
            hand_size: 13
            pure_sequences: 1
            second_sequence: true
            four_card_sequence: false
            max_jokers_in_sequence: 13
            joker_tunnela: false
            neighbour_jokers: false
            special_wins: false
            leave_costs: max_points
            drop_out_of_turn: false
            pick_discarded_wild: false
            throw_back: true
            split_min_players: 2
            cut_again: false
            missed_turns_in_all: false
            split_after_one_out: false
            share_ties: false
            timeout_is_a_miss: false
        players:
          description: How many are still in, and at least 2.
          type: integer
          examples:
          - 2
        turns_played:
          description: The player's finished turns, missed ones too.
          type: integer
          examples:
          - 0
        forfeited:
          description: The points of the players who are out.
          type: integer
          examples:
          - 0
        taken:
          description: The card just taken from the open pile, where it may not be thrown back.
          $ref: '#/components/schemas/Card'
          examples:
          - KS
      required:
      - wild_joker
      - cards
      - seen
      - open_card
      - rules
    Violation:
      description: The first illegal move of a log, counted from 0.
      type: object
      properties:
        move:
          description: The move's index, counted from 0.
          type: integer
          examples:
          - 0
        code:
          description: A stable name for the fault.
          $ref: '#/components/schemas/ViolationCode'
          examples:
          - early_reshuffle
        message:
          description: The fault in words that a player can be shown. The wording may change.
          type: string
          examples:
          - The stock still has 80 cards.
      required:
      - move
      - code
      - message
    ViolationCode:
      description: Why a move is illegal.
      type: string
      enum:
      - deal_over
      - early_show
      - out_of_turn
      - must_draw_first
      - drop_not_allowed
      - already_drew
      - card_not_held
      - thrown_back
      - pile_empty
      - wrong_card
      - joker_not_pickable
      - early_reshuffle
      - cards_differ
      examples:
      - early_reshuffle
    WarningCode:
      description: What looks wrong in a game.
      type: string
      enum:
      - other_rules
      - leaver_still_in
      examples:
      - other_rules
  responses:
    Malformed:
      description: '`malformed_json` or `malformed_http`: the request cannot be parsed.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            malformed_json:
              summary: Malformed json
              value:
                title: Bad Request
                status: 400
                code: malformed_json
                detail: 'This is not JSON: it goes wrong at line 1, column 12.'
                errors:
                - pointer: ''
                  detail: 'This is not JSON: it goes wrong at line 1, column 12.'
    Unauthorized:
      description: '`unauthorized`: keys are set, and the bearer token is not one of them.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            unauthorized:
              summary: Unauthorized
              value:
                title: Unauthorized
                status: 401
                code: unauthorized
                detail: 'Send a key, as ''Authorization: Bearer KEY''.'
                errors: []
    Timeout:
      description: '`request_timeout`: the body stalled.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            request_timeout:
              summary: Request timeout
              value:
                title: Request Timeout
                status: 408
                code: request_timeout
                detail: The body did not arrive in time.
                errors: []
    TooLarge:
      description: '`too_large`: the body is over a limit.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            too_large:
              summary: Too large
              value:
                title: Content Too Large
                status: 413
                code: too_large
                detail: The body is over 2,097,152 bytes. Send less at a time.
                errors:
                - pointer: ''
                  detail: The body is over 2,097,152 bytes. Send less at a time.
    Refused:
      description: '`invalid_request`, `impossible_hand` or `not_allowed`.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            invalid_request:
              summary: Invalid request
              value:
                title: Unprocessable Content
                status: 422
                code: invalid_request
                detail: '''1C'' is not a card. Write A, J, Q or K for an ace, jack, queen or king, and
                  10 for a ten. A map can translate a platform''s own cards.'
                errors:
                - pointer: /groups/0/2
                  detail: '''1C'' is not a card. Write A, J, Q or K for an ace, jack, queen or king, and
                    10 for a ten. A map can translate a platform''s own cards.'
    Busy:
      description: '`busy`: too many large requests are waiting. Try again after `Retry-After`.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            busy:
              summary: Busy
              value:
                title: Service Unavailable
                status: 503
                code: busy
                detail: Too many large requests are waiting. Try again in a moment.
                errors: []
  headers:
    RequestId:
      description: The caller's id, if it is 1 to 128 printable ASCII characters; else a new one.
      schema:
        type: string
      example: deal-17
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: Needed only where the operator has set keys.
