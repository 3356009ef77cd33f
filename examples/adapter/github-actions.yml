# Copy to .github/workflows/, and set the repository variable RUMMY_REFEREE_GIT to the URL of your
# copy of Rummy Referee followed by @ and a commit.
name: rummy rules
on: [push, pull_request]
jobs:
  conformance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install "git+$RUMMY_REFEREE_GIT"
        env:
          RUMMY_REFEREE_GIT: ${{ vars.RUMMY_REFEREE_GIT }}
      - name: Check the engine
        run: |
          rummy-referee vectors --op validate --count 2000 --seed ci > vectors.jsonl
          rummy-referee conformance vectors.jsonl --command "node adapter.mjs" \
            --rules points --fields valid --skip impossible --junit conformance.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: conformance
          path: conformance.xml
