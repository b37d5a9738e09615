PYTHON ?= python3
# auto, cpu or cuda: see docs/installing.md.
TORCH ?= auto
BIN := .venv/bin
INSTALLED := .venv/.installed
RIVAL := .venv/rival/.installed
RELEASE := .venv/release/.installed

# The tests load torch and FAISS together, whose two copies of OpenMP clash on macOS.
ifeq ($(shell uname),Darwin)
PYTEST_VARIABLES := KMP_DUPLICATE_LIB_OK=TRUE OMP_NUM_THREADS=1
endif

.PHONY: install demo test test-long lint stack bench chaos

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) scripts/machine.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/python scripts/cpu_torch.py $(TORCH)
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: $(INSTALLED)
	$(BIN)/claimstream demo

test: $(INSTALLED)
	$(PYTEST_VARIABLES) $(BIN)/pytest -m 'not long'

test-long: $(INSTALLED)
	$(PYTEST_VARIABLES) $(BIN)/pytest -m long --timeout 3600

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

stack: $(INSTALLED)
	$(BIN)/python -m scripts.stack

bench: $(INSTALLED) $(RIVAL) $(RELEASE)
	$(BIN)/python -m benchmarks.release
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.checker
	$(BIN)/python -m benchmarks.speed --profile reference --works distinct --limit 20
	$(BIN)/python -m benchmarks.agreement
	$(BIN)/python -m benchmarks.encoders
	$(BIN)/python -m benchmarks.distributed --only speed

# Without these pins, pip searches for many minutes.
$(RIVAL): | $(INSTALLED)
	$(PYTHON) -m venv .venv/rival
	.venv/rival/bin/pip install torch==2.13.0 'sentence-transformers[onnx,openvino]==5.7.0' \
		optimum-intel==1.27.0 transformers==4.57.6 'datasets>=4'
	touch $@

# The first release, as the benchmark's second baseline.
$(RELEASE): | $(INSTALLED)
	$(PYTHON) -m venv .venv/release
	git archive --prefix=source/ 52de17a | tar -x -C .venv/release
	.venv/release/bin/python scripts/cpu_torch.py $(TORCH)
	.venv/release/bin/pip install --constraint .venv/release/source/constraints.txt .venv/release/source
	touch $@

chaos: $(INSTALLED)
	$(BIN)/python -m benchmarks.chaos --posts 10000
