# promtool test rules alerts.test.yml
# Each alert is quiet while things are well, and fires once they go wrong.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - name: RefereeDown
    interval: 1m
    input_series:
      - series: 'up{job="rummy-referee"}'
        values: 1x30 0x30 stale
    alert_rule_test:
      - {alertname: RefereeDown, eval_time: 30m, exp_alerts: []}
      - alertname: RefereeDown
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical, job: rummy-referee}
            exp_annotations: {summary: A replica cannot be scraped.}
      - alertname: RefereeDown
        eval_time: 75m
        exp_alerts:
          - exp_labels: {severity: critical, job: rummy-referee}
            exp_annotations: {summary: A replica cannot be scraped.}

  - name: RefereeFailing
    interval: 1m
    input_series:
      - series: 'rummy_referee_refusals_total{code="internal_error"}'
        values: 0x30 1x30
    alert_rule_test:
      - {alertname: RefereeFailing, eval_time: 30m, exp_alerts: []}
      - alertname: RefereeFailing
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: A request got no verdict. The log has its id and the error.}

  - name: RefereeRefusingMany
    interval: 1m
    input_series:
      - series: 'rummy_referee_requests_total{route="/v1/declarations/validate", status="200"}'
        values: 0+100x60
      - series: 'rummy_referee_requests_total{route="/v1/declarations/validate", status="422"}'
        values: 0+1x30 50+20x30
    alert_rule_test:
      - {alertname: RefereeRefusingMany, eval_time: 30m, exp_alerts: []}
      - alertname: RefereeRefusingMany
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over 5% of calls are errors.}

  - name: RefereeSlow
    interval: 1m
    input_series:
      - series: 'rummy_referee_request_duration_seconds_bucket{route="/v1/deals/play", le="0.05"}'
        values: 0+100x30 3090+90x30
      - series: 'rummy_referee_request_duration_seconds_bucket{route="/v1/deals/play", le="0.1"}'
        values: 0+100x61
      - series: 'rummy_referee_request_duration_seconds_bucket{route="/v1/deals/play", le="+Inf"}'
        values: 0+100x61
    alert_rule_test:
      - {alertname: RefereeSlow, eval_time: 30m, exp_alerts: []}
      - alertname: RefereeSlow
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: One verdict in 100 takes over 50 ms.}

  - name: ImpossibleHands
    interval: 1m
    input_series:
      - series: 'rummy_referee_reasons_total{code="too_many_copies"}'
        values: 0x30 2+2x30
      - series: 'rummy_referee_reasons_total{code="sequence_gap"}'
        values: 0+50x60
      - series: 'rummy_referee_refusals_total{code="impossible_hand"}'
        values: 0x60
    alert_rule_test:
      - {alertname: ImpossibleHands, eval_time: 30m, exp_alerts: []}
      - alertname: ImpossibleHands
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A caller is sending cards that cannot exist.}

  - name: InvalidDeclarationsJumped
    interval: 1m
    input_series:
      - series: 'rummy_referee_declarations_total{valid="true"}'
        values: 0+90x240
      - series: 'rummy_referee_declarations_total{valid="false"}'
        values: 0+10x180 1860+60x60
    alert_rule_test:
      - {alertname: InvalidDeclarationsJumped, eval_time: 180m, exp_alerts: []}
      - alertname: InvalidDeclarationsJumped
        eval_time: 215m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The share of invalid declarations has more than doubled.}

  - name: DecisionsNotLogged
    interval: 1m
    input_series:
      - series: 'rummy_referee_decision_log_errors_total'
        values: 0x30 1+1x30
    alert_rule_test:
      - {alertname: DecisionsNotLogged, eval_time: 30m, exp_alerts: []}
      - alertname: DecisionsNotLogged
        eval_time: 33m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The decision log is losing records.}

  - name: ClaimsDisputed
    interval: 1m
    input_series:
      - series: 'rummy_referee_claims_total{op="validate", agrees="true"}'
        values: 0+100x60
      - series: 'rummy_referee_claims_total{op="validate", agrees="false"}'
        values: 0x30 1x30
    alert_rule_test:
      - {alertname: ClaimsDisputed, eval_time: 30m, exp_alerts: []}
      - alertname: ClaimsDisputed
        eval_time: 33m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A caller and the referee differ. Turn on --decision-log to keep such claims.}
