ARG BASE=python:3.11-slim

# hadolint ignore=DL3006
FROM $BASE AS build
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY requirements/service.txt requirements/
RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir -r requirements/service.txt
COPY pyproject.toml hatch_build.py README.md ./
COPY service service
RUN /opt/venv/bin/pip install --no-cache-dir --no-deps . && /opt/venv/bin/python -c "from rummy_referee.hands.search import KIND; assert KIND == 'compiled'"

# hadolint ignore=DL3006
FROM $BASE
COPY --from=build /opt/venv /opt/venv
ENV RUMMY_REFEREE_HOST=0.0.0.0 RUMMY_REFEREE_PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
  CMD ["python3", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['RUMMY_REFEREE_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["/opt/venv/bin/rummy-referee"]
CMD ["serve"]
