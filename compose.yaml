name: freemove

services:
  bot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the games stay on the volume.
      FREEMOVE_DATABASE: /app/data/freemove.db
    # For a language model on this computer: inside the container, localhost is the container.
    extra_hosts:
      - host.docker.internal:host-gateway
    volumes:
      - data:/app/data
    restart: unless-stopped
    stop_grace_period: 20s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
