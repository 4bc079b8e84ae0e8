PYTHON ?= python3
VENV ?= .venv
SEEDS ?= 3
BIN := $(VENV)/bin
OPTIONS = $(if $(JOBS),--jobs $(JOBS))
# Only from the command line: a terminal may export ROWS.
ROWS :=
SET :=
TABLE_OPTIONS = --seeds $(SEEDS) $(if $(VECTORS),--vectors '$(VECTORS)') $(OPTIONS) \
	$(if $(ROWS),--rows '$(ROWS)') $(if $(SET),--set '$(SET)')
TABLES := table2 table3 table4 table5 table6 table7

ifneq ($(wildcard ../shared/data/files.tsv),)
export RNNNER_MIRROR ?= $(abspath ../shared/data)
endif

.PHONY: help test lint $(TABLES) tables claims averaging right-context domains corpus-tables
.PHONY: models linker answers assertions ablation bench lessons figures clean

help: ## List the targets. SEEDS=1 is a quick look; JOBS=N limits the processes
	@awk -F ':.*## ' '/^[^\t].*## / {sub(/.\(TABLES\)/, "table2 ... table7", $$1); printf "%-20s %s\n", $$1, $$2}' Makefile

test: $(VENV)/with-test ## Run the tests
	$(BIN)/python -m pytest -q -n auto --dist loadfile $(ARGS)

lint: $(VENV)/with-lint ## Run ruff on all code, and mypy on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

$(TABLES): table%: $(VENV)/with-tables ## Reproduce one of Sahu & Anand's tables; takes ROWS, SET and VECTORS
	$(BIN)/python -m experiments.tables $* $(TABLE_OPTIONS)

tables: $(VENV)/with-tables ## All of them, and the evidence on the paper's claims
	$(BIN)/python -m experiments.tables all $(TABLE_OPTIONS)

claims: $(VENV)/with-tables ## That evidence alone
	$(BIN)/python -m experiments.tables claims $(TABLE_OPTIONS)

averaging: $(VENV)/with-tables ## Check which average the paper's task B figures are
	$(BIN)/python -m experiments.tables averaging

right-context: $(VENV)/with-tables ## Train with the fault of the authors' released RNN
	$(BIN)/python -m experiments.tables right-context $(TABLE_OPTIONS)

domains: $(VENV)/with-tables ## The paper's networks on chemicals, genes and species
	$(BIN)/python -m experiments.tables domains $(TABLE_OPTIONS)

corpus-tables: $(VENV)/with-tables ## Doğan & Lu's Tables 3 to 5
	$(BIN)/python -m experiments.tables corpus $(OPTIONS)

models: $(VENV)/with-tables ## Rebuild and score the bundled taggers, then the linker
	$(BIN)/python -m experiments.models build --seeds $(SEEDS) $(OPTIONS)
	$(BIN)/python -m experiments.linker

linker: $(VENV)/with-tables ## Rebuild and score the bundled linker alone
	$(BIN)/python -m experiments.linker

answers: $(VENV)/with-tables ## Measure how often the default pipeline names the right disease
	$(BIN)/python -m experiments.answers

assertions: $(VENV)/with-tables ## Score the assertions and contexts of mentions
	$(BIN)/python -m experiments.assertion

ablation: $(VENV)/with-tables ## Measure on dev what each step of the bundled models' recipe adds
	$(BIN)/python -m experiments.models ablation $(OPTIONS)

bench: $(VENV)/with-bench ## Time us beside BERT, spaCy, gilda, negspacy, a dictionary and PyTorch
	$(BIN)/python -m experiments.bench $(PARTS)

lessons: $(VENV)/with-figures ## Write the course as scripts and notebooks, in build/lessons
	$(BIN)/python -m experiments.lessons

figures: $(VENV)/with-figures ## Draw the pictures in docs/images
	$(BIN)/python -m experiments.figures

clean: ## Remove the virtual environment and the stored runs
	rm -rf .venv experiments/runs

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Each stamp records that one of setup.cfg's extras is installed.
$(VENV)/with-%: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
