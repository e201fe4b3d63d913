# The site behind https. Settings come from .env: see docs/running.md.
services:
  cards:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    env_file: .env
    environment:
      SITE_URL: https://${SITE_HOST:?Name the site in .env}
      # Only Caddy can reach it, as it publishes no port.
      TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    configs:
      - source: caddy
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  caddy:
    content: |
      {
          log {
              exclude http.log.error http.handlers.reverse_proxy
          }
      }
      ${SITE_HOST} {
          reverse_proxy cards:8000 {
              transport http {
                  keepalive 60s
              }
          }
      }

volumes:
  data:
  certificates:
