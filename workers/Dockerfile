# One image runs every command. Build it from the root of the checkout:
#   docker build -f workers/Dockerfile -t claimstream:cpu .
#   docker build -f workers/Dockerfile -t claimstream:cuda --build-arg TORCH_BACKEND=cu130 .
# torch's CUDA wheels carry their own libraries, so the host needs only the driver and NVIDIA's container toolkit.

FROM python:3.11-slim AS build
ARG TORCH_BACKEND=cpu
RUN pip install --no-cache-dir uv && uv venv /opt/claimstream
ENV VIRTUAL_ENV=/opt/claimstream UV_TORCH_BACKEND=${TORCH_BACKEND} UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# Dependencies first, so that a change of code does not download torch again.
COPY pyproject.toml constraints.txt README.md ./
RUN uv pip install --constraints constraints.txt --requirements pyproject.toml
COPY src src
RUN uv pip install --no-deps .

FROM python:3.11-slim
ARG TORCH_BACKEND=cpu
# On a GPU, torch builds some kernels with Triton as it runs, and that needs a C compiler.
RUN if [ "$TORCH_BACKEND" != cpu ]; then \
        apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev && rm -r /var/lib/apt/lists/*; \
    fi
# A new volume takes its owner from the folder that it covers.
RUN useradd --create-home --uid 1000 claimstream \
    && install --directory --owner claimstream /home/claimstream/.cache /home/claimstream/data
COPY --from=build /opt/claimstream /opt/claimstream
COPY --from=build /source/src/claimstream/demo /opt/claimstream/demo
ENV PATH=/opt/claimstream/bin:$PATH CLAIMSTREAM_HOME=/home/claimstream/data
USER claimstream
WORKDIR /home/claimstream
ENTRYPOINT ["claimstream"]
CMD ["worker"]
