PYTHON ?= python3
BIN := .venv/bin
SETTINGS := pyproject.toml constraints.txt install.py

.PHONY: demo test reference install install-gpu benchmark-tools

demo: install
	$(BIN)/quizmind demo

# Two workers share two cores, so idle PyTorch threads must sleep and not spin.
test: .venv/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_WAIT_POLICY=passive $(BIN)/pytest -n 2 --dist loadfile

reference: .venv/.installed
	$(BIN)/python tests/reference.py

install: .venv/.installed

install-gpu:
	$(PYTHON) install.py --gpu

benchmark-tools:
	$(PYTHON) install.py benchmarks

.venv/.installed: $(SETTINGS)
	$(PYTHON) install.py
	touch $@

.venv/.dev-installed: $(SETTINGS)
	$(PYTHON) install.py dev
	touch .venv/.installed $@
