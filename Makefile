PYTHON ?= python3
BUNDLE := target/submit/program.rs
LINTERS := target/linters/bin
# Rust outside the crate. The samples that must not compile cannot be linted.
LOOSE_RUST := $(filter-out tests/samples/compilation-error/%,$(wildcard judge/benchmark/baselines/*.rs tests/samples/*/*.rs))

TARGETS := help check submit install uninstall bundle test test-all lint bench fixtures clean
.PHONY: $(TARGETS)

# What the user typed reaches judge/make.py through the environment, so nothing expands it.
typed = $(filter command line,$(origin $1))
MAKE_VARIABLES := $(foreach each,$(.VARIABLES),$(if $(call typed,$(each)),$(each)))
override SRC := $(value SRC)
override FIXTURES := $(value FIXTURES)
override PROBLEM := $(value PROBLEM)
override PREFIX := $(value PREFIX)
override prefix := $(value prefix)
override DESTDIR := $(value DESTDIR)
override URL := $(if $(call typed,URL),$(value URL))
override REFERENCE := $(if $(call typed,REFERENCE),$(value REFERENCE))
override GENERATOR := $(if $(call typed,GENERATOR),$(value GENERATOR))
override SAMPLE := $(if $(call typed,SAMPLE),$(value SAMPLE))
override HEADER := $(if $(call typed,HEADER),$(value HEADER))
MAKE_CALLER := $(value PWD)
MAKE_WORDS := $(filter-out $(TARGETS),$(MAKECMDGOALS))
export SRC SAMPLE FIXTURES PROBLEM REFERENCE GENERATOR PREFIX prefix DESTDIR URL HEADER
export MAKE_CALLER MAKE_WORDS MAKE_VARIABLES

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "make %-10s %s\n", $$1, $$2 }'

check: ## grade SRC=path/to/program.cpp as dredd would; also SAMPLE=, FIXTURES=, PROBLEM=, REFERENCE=, GENERATOR=
	@$(PYTHON) judge/make.py $@

submit: ## send SRC to the server at URL=... or in DREDD_URL; also HEADER=
	@$(PYTHON) judge/make.py $@

install: ## put knight-check and knight-submit under PREFIX, by default ~/.local
	@$(PYTHON) judge/make.py $@

uninstall: ## remove them again
	@$(PYTHON) judge/make.py $@

bundle: ## write the solver as one file, target/submit/program.rs
	@mkdir -p $(dir $(BUNDLE))
	$(PYTHON) judge/bundle.py > $(BUNDLE).new && mv $(BUNDLE).new $(BUNDLE)

test: target/submit/program ## run the Rust tests, and the judge's quick ones
	cargo test --locked
	KNIGHT_DIALER_BIN="$$PWD/$<" cargo test --locked --test solver
	$(PYTHON) tests/judge/run_all.py --quick

test-all: test ## also run the judge on every sample, language and toolchain
	$(PYTHON) tests/judge/run_all.py --slow

lint: $(LINTERS)/mypy ## run rustfmt, clippy, ruff and mypy
	cargo fmt --check && cargo clippy --locked --all-targets -- -D warnings
	rustfmt --check $(LOOSE_RUST) && for file in $(LOOSE_RUST); do clippy-driver -D warnings --emit=metadata --out-dir target/linted $$file || exit; done
	$(LINTERS)/ruff check && $(LINTERS)/ruff format --check
	$(LINTERS)/mypy --strict --python-version 3.9 --cache-dir target/mypy-cache judge

bench: ## time the solver and the judge beside their baselines
	@$(PYTHON) judge/bench.py

fixtures: ## rewrite the cases' expected outputs from the reference
	$(PYTHON) judge/fixtures.py

clean: ## remove all that was built
	rm -rf target && find judge tests -name __pycache__ -prune -exec rm -r {} +

target/submit/program: bundle
	rustc -O -D warnings -o $@ $(BUNDLE)

$(LINTERS)/mypy: Makefile
	$(PYTHON) -m venv $(dir $(LINTERS))
	$(LINTERS)/pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==1.18.2 && touch $@
