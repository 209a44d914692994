# One image for the site, the workers and the commands. Build it from the top of the repository.
FROM debian:12-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        bubblewrap ca-certificates libseccomp2 python3 python3-venv swi-prolog-nox \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN python3 -m venv /opt/steadfast \
    && /opt/steadfast/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --uid 10001 --home-dir /tmp --no-create-home steadfast \
    && install --directory --owner steadfast --mode 700 /data

ENV PATH=/opt/steadfast/bin:$PATH GRADER_DATA=/data LANG=C.UTF-8
USER steadfast
ENTRYPOINT ["grader"]
CMD ["worker"]
