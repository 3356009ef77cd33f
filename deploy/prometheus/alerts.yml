groups:
  - name: rummy-referee
    rules:
      - alert: RefereeDown
        expr: up{job="rummy-referee"} == 0 or absent(up{job="rummy-referee"})
        for: 2m
        labels: {severity: critical}
        annotations: {summary: A replica cannot be scraped.}

      - alert: RefereeFailing
        expr: sum(rate(rummy_referee_refusals_total{code="internal_error"}[5m])) > 0
        labels: {severity: critical}
        annotations: {summary: A request got no verdict. The log has its id and the error.}

      - alert: RefereeRefusingMany
        expr: |
          sum(rate(rummy_referee_requests_total{route=~"/v1/.*", status=~"[45].."}[5m]))
            / sum(rate(rummy_referee_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Over 5% of calls are errors.}

      - alert: RefereeSlow
        expr: |
          histogram_quantile(0.99, sum by (le) (
            rate(rummy_referee_request_duration_seconds_bucket{route=~"/v1/declarations/validate|/v1/deals/play"}[5m])
          )) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations: {summary: One verdict in 100 takes over 50 ms.}

      - alert: ImpossibleHands
        expr: |
          sum(increase(rummy_referee_reasons_total{code=~"wrong_card_count|too_many_copies"}[10m]))
            + sum(increase(rummy_referee_refusals_total{code="impossible_hand"}[10m])) > 5
        for: 5m
        labels: {severity: warning}
        annotations: {summary: A caller is sending cards that cannot exist.}

      - alert: InvalidDeclarationsJumped
        expr: |
          (
            sum(rate(rummy_referee_declarations_total{valid="false"}[15m]))
              / sum(rate(rummy_referee_declarations_total[15m]))
          ) > 0.05 + 2 * (
            sum(rate(rummy_referee_declarations_total{valid="false"}[6h] offset 1h))
              / sum(rate(rummy_referee_declarations_total[6h] offset 1h))
          )
          and sum(increase(rummy_referee_declarations_total[15m])) > 100
        for: 10m
        labels: {severity: warning}
        annotations: {summary: The share of invalid declarations has more than doubled.}

      - alert: DecisionsNotLogged
        expr: sum(rate(rummy_referee_decision_log_errors_total[5m])) > 0
        labels: {severity: warning}
        annotations: {summary: The decision log is losing records.}

      - alert: ClaimsDisputed
        expr: sum(increase(rummy_referee_claims_total{agrees="false"}[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: A caller and the referee differ. Turn on --decision-log to keep such claims.}
