PYTHON ?= python3
BIN := .venv/bin
EMOTRACE := $(BIN)/emotrace
PIP := $(BIN)/pip install --quiet --constraint constraints.txt
BASE := .venv/.base
FULL := .venv/.full

.PHONY: demo demo-train install test lint wheel-check lowest-check data reproduce reproduce-seg \
	reproduce-erc reproduce-efr ablations first-stage best model outside languages tables dashboard bench

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(BASE): pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	touch $@

$(FULL): pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[train,report,ray,dev]'
	touch $(BASE) $@

demo: $(BASE)
	$(EMOTRACE) analyze examples/chat.txt

demo-train: $(FULL)
	$(EMOTRACE) experiments demo

install: $(FULL)

test: $(FULL)
	OMP_NUM_THREADS=1 $(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal

lint: $(FULL)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(FULL)
	bash .ci/check-wheel

lowest-check:
	bash .ci/check-lowest

data: $(FULL)
	$(EMOTRACE) download

reproduce: $(FULL)
	$(EMOTRACE) experiments reproduce-seg reproduce-erc reproduce-efr

reproduce-seg reproduce-erc reproduce-efr: $(FULL)
	$(EMOTRACE) experiments $@

ablations: reproduce
	$(EMOTRACE) experiments ablations-seg ablations-erc ablations-efr

first-stage: $(FULL)
	$(EMOTRACE) fit --config configs/erc/first_stage.yaml
	$(EMOTRACE) fit --config configs/efr/first_stage.yaml
	$(EMOTRACE) fit --config configs/joint/teacher.yaml

best: first-stage
	$(EMOTRACE) experiments best-seg best-erc-meld best-erc-masac quick-erc best-efr
	$(EMOTRACE) experiments ablations-best-efr predicted-emotions

JOINT := runs/joint
STAGES := --config configs/joint/minilm.yaml --config configs/joint/continued.yaml

$(JOINT)/encoder/tokenizer.json: | $(FULL)
	$(BIN)/python -m datamodules.hindi_encoder $(@D)

model: $(JOINT)/encoder/tokenizer.json
	$(EMOTRACE) fit --config configs/joint/teacher.yaml
	$(EMOTRACE) fit --config configs/joint/minilm.yaml
	$(EMOTRACE) fit $(STAGES) --config configs/joint/distilled.yaml
	$(EMOTRACE) fit $(STAGES) --config configs/joint/final.yaml
	$(EMOTRACE) export $(JOINT)/final/seed-0/best.ckpt $(JOINT)/bundle --boundary-bias 1
	$(BIN)/python -m benchmarks.outside.ship $(JOINT)/bundle emotrace/model
	$(EMOTRACE) experiments bundled --again
	$(MAKE) outside

outside: $(FULL)
	$(BIN)/python -m benchmarks.outside $(if $(MODEL),--model $(MODEL))
ifndef MODEL
	$(BIN)/python -m benchmarks.outside.analyst
endif

languages: $(FULL)
	$(BIN)/python -m datamodules.languages
	$(BIN)/python -m benchmarks.outside.languages

tables: $(FULL)
	$(BIN)/python -m benchmarks.tables

dashboard: $(FULL)
	$(BIN)/python -m benchmarks.dashboard

bench: $(FULL)
	$(BIN)/python -m benchmarks.speed
