PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
RIVAL := .venv/rival/.installed

.PHONY: install demo test test-long lint stack bench chaos

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "claimstream needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: $(INSTALLED)
	$(BIN)/claimstream demo

test: $(INSTALLED)
	$(BIN)/pytest -m 'not long'

test-long: $(INSTALLED)
	$(BIN)/pytest -m long --timeout 3600

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

stack: $(INSTALLED)
	$(BIN)/python -m scripts.stack

bench: $(INSTALLED) $(RIVAL)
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

chaos: $(INSTALLED)
	$(BIN)/python -m benchmarks.chaos --posts 10000
