# Every target does its own set-up.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test chaos check-deploy lint bench install

demo: $(INSTALLED)
	@$(BIN)/stream-sds demo $(FILE)

test: $(INSTALLED)
	@scripts/install-test-tools
	$(BIN)/python scripts/kafka --fetch
	$(BIN)/pytest -n 2 --dist worksteal

check-deploy: $(INSTALLED)
	@scripts/install-test-tools
	$(BIN)/python scripts/kafka --fetch
	$(BIN)/pytest -m deploy --timeout 900 tests/deploy

# The long scenarios mostly wait, so several run at once. For the schedule: CHAOS="--seed 2".
chaos: $(INSTALLED)
	@scripts/install-test-tools
	$(BIN)/pytest -m chaos -n 4 --dist worksteal
	$(BIN)/python -m tests.faults.chaos $(CHAOS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

bench: $(INSTALLED)
	$(BIN)/python -m compileall -q stream_sds
	$(BIN)/python -m benchmarks $(if $(LOGS),--logs "$(LOGS)")

install: $(INSTALLED)

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "stream-sds needs Python 3.11 or later. Name one with: make PYTHON=python3.12"; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt --editable .
	$(BIN)/python -m compileall -q stream_sds
	@touch $@
