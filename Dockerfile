FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY engine engine
COPY migrations migrations
RUN python -m venv /opt/tallybones \
    && /opt/tallybones/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home tallybones \
    && install -d -o tallybones -g tallybones /data
COPY --from=build /opt/tallybones /opt/tallybones
# The default database, and the backups taken before a migration, go to /data/tallybones.
ENV PATH=/opt/tallybones/bin:$PATH XDG_DATA_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["tallybones"]
CMD ["run"]
