FROM python:3.11.18-slim-bookworm AS base
ENV PATH=/opt/venv/bin:$PATH PYTHONUNBUFFERED=1

FROM base AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements.lock ./
RUN python -m venv /opt/venv && /opt/venv/bin/pip install --no-deps -r requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY service ./service
COPY worker ./worker
RUN /opt/venv/bin/pip install --no-deps .

FROM base
# Tesseract reads scans and photos. Its package brings the data for English and for orientation.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*
# A new named volume takes its owner from the folder that it is mounted over.
RUN groupadd --gid 10001 loandesk \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /var/lib/loandesk loandesk \
    && install -d -o 10001 -g 10001 -m 750 /var/lib/loandesk /var/lib/monitor-key
COPY --from=build /opt/venv /opt/venv
COPY --chown=10001:10001 deploy/healthcheck.py /opt/healthcheck.py
ENV LOANDESK_DATA_DIR=/var/lib/loandesk
USER 10001:10001
WORKDIR /var/lib/loandesk
EXPOSE 8000
CMD ["loandesk", "serve", "--host", "0.0.0.0", "--port", "8000"]
