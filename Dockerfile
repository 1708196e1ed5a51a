FROM golang:1.26-bookworm AS build
# The image never fetches a Go by default, and one that was pulled long ago may be older than go.mod asks for.
ENV GOTOOLCHAIN=auto
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
# The copy includes .git, from which Go takes the version.
COPY . .
RUN CGO_ENABLED=1 go build -trimpath -o /baize ./cmd/baize

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home baize \
    && install -d -o baize -g baize -m 700 /data /keys /backups
COPY --from=build /baize /usr/local/bin/baize
USER 10001
ENV BAIZE_ADDR=0.0.0.0:8080 BAIZE_DATA=/data BAIZE_BACKUPS=/backups
# The server's own backups go here, and so does a file that a command is given, as in "baize backup house.zip".
WORKDIR /backups
VOLUME /data /backups
EXPOSE 8080
# /healthz and not /readyz, since a standby is healthy too.
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s CMD curl -fsS "$(cat "$BAIZE_DATA/address")/healthz"
ENTRYPOINT ["baize"]
CMD ["serve"]
