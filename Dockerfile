FROM python:3.11-slim-bookworm AS build

# Some dependencies have no wheel for Arm.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends build-essential \
    && rm -rf /var/lib/apt/lists/*
RUN python -m venv /opt/stream-sds/venv
WORKDIR /source
COPY pyproject.toml requirements.txt README.md ./
COPY stream_sds stream_sds
RUN --mount=type=cache,target=/root/.cache/pip \
    /opt/stream-sds/venv/bin/pip install --constraint requirements.txt ".[avro,json-schema,msk,protobuf]"


FROM python:3.11-slim-bookworm

COPY --from=build /opt/stream-sds/venv /opt/stream-sds/venv
RUN useradd --uid 10001 --user-group --home-dir /var/lib/stream-sds stream-sds \
    && install -d -o 10001 -g 10001 /var/lib/stream-sds /opt/stream-sds/cache
USER 10001:10001
WORKDIR /var/lib/stream-sds
ENV PATH=/opt/stream-sds/venv/bin:$PATH
ENV XDG_CACHE_HOME=/opt/stream-sds/cache
ENV STREAM_SDS_METRICS_HOST=0.0.0.0
# Compiles the default rules' prefilter into the cache, which saves each start some seconds.
RUN echo warm | stream-sds scan
EXPOSE 9464
ENTRYPOINT ["stream-sds"]
CMD ["run", "-c", "/etc/stream-sds/config.yaml"]
