FROM python:3.11-slim AS build
WORKDIR /src
COPY requirements/service.txt requirements/
RUN python -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir -r requirements/service.txt
COPY pyproject.toml README.md ./
COPY service service
RUN /opt/venv/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/venv /opt/venv
ENV RUMMY_REFEREE_HOST=0.0.0.0 RUMMY_REFEREE_PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
  CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['RUMMY_REFEREE_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["/opt/venv/bin/rummy-referee"]
CMD ["serve"]
