FROM python:3.13-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
# The dependencies come first, so that a change to the code does not install them again.
COPY requirements.txt .
RUN python -m venv /opt/freemove && /opt/freemove/bin/pip install --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN /opt/freemove/bin/pip install --no-deps . && /opt/freemove/bin/pip check

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /app freemove \
    && install -d -o freemove -g freemove /app/data
COPY --from=build /opt/freemove /opt/freemove
ENV PATH="/opt/freemove/bin:$PATH" PYTHONUNBUFFERED=1
USER 10001:10001
# The default database, data/freemove.db, lands on the volume.
WORKDIR /app
VOLUME ["/app/data"]
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s --retries=3 CMD ["freemove", "health"]
ENTRYPOINT ["freemove"]
CMD ["run"]
