# Put DISCORD_TOKEN in .env, then run `docker compose up -d`. docs/hosting.md has the rest.
name: bunnybot

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the token in .env. docs/hosting.md shows where to get one.}
      HEALTH_PORT: ${HEALTH_PORT:-8080}
    # To reach /healthz and /metrics from this machine, set HEALTH_HOST=0.0.0.0 in .env and add:
    # ports: ["127.0.0.1:8080:8080"]
    volumes:
      - games:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    logging:
      driver: local # which, unlike the default, deletes old logs

  # Starts only with COMPOSE_PROFILES=postgres. It publishes no port.
  postgres:
    profiles: [postgres]
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: bunnybot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bunnybot]
      interval: 10s
      start_period: 60s
    logging:
      driver: local

volumes:
  games:
  postgres:
