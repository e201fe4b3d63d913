FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --uid 1000 cards \
    && install -d -o cards -m 700 /data

USER 1000
ENV SOLITAIRE_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["double-solitaire", "--host", "0.0.0.0", "--port", "8000"]
