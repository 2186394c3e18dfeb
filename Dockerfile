FROM python:3.11-slim-bookworm

# The fonts and FriBiDi let pictures show players' names in every script.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-core fonts-noto-cjk libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data --no-create-home bunnybot \
    && install -d -o bunnybot -g bunnybot -m 700 /data

WORKDIR /app
COPY . .
# The image has no compiler. The bot's user cannot write here, so the bytecode is made now.
RUN pip install --no-cache-dir --only-binary :all: -r requirements.txt \
    && python -m compileall -q bot

USER 10001
# The default database, bunnybot.db, is in the working folder.
WORKDIR /data
VOLUME /data

ENV HEALTH_PORT=8080
# Not urllib, which would send the check through a host's HTTP_PROXY.
HEALTHCHECK --interval=60s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HEALTH_PORT'])); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]

ENTRYPOINT ["bunnybot"]
CMD ["serve"]
