# The style and the static checks, over the program and its tests.
C_FILES := $(call files_under,src tests,*.c)
HEADERS := $(call files_under,src tests,*.h)
SCRIPTS := $(sort $(wildcard .ci/run mk/*.sh packaging/*.sh packaging/*.bash src/*/*.sh \
	tests/*/*.sh docs/*/*.sh))
PYTHON_FILES := $(call files_under,tests,*.py)

.PHONY: lint lint-format lint-tidy lint-warnings lint-scripts lint-python lint-layout format
lint:
	@$(call need,build test lint)
	@$(MAKE) $(SUBMAKE_FLAGS) --keep-going BUILD=build/lint CFLAGS='-O2 -Werror' \
		lint-format lint-layout lint-scripts lint-python lint-warnings lint-tidy

lint-format:
	@clang-format --dry-run --Werror $(C_FILES) $(HEADERS)

lint-layout:
	@sh mk/layout.sh

lint-scripts:
	@shellcheck $(SCRIPTS)

lint-python:
	@flake8 --max-line-length 100 $(PYTHON_FILES)
	@mypy --strict --ignore-missing-imports --no-error-summary --cache-dir $(BUILD)/mypy $(PYTHON_FILES)

lint-warnings: $(C_FILES:%.c=$(BUILD)/%.o)

lint-tidy: $(C_FILES:%.c=$(BUILD)/%.tidy)

# The object stands for the file and the headers that it includes.
$(BUILD)/%.tidy: $(BUILD)/%.o .clang-tidy
	@echo "tidy $*.c"
	@clang-tidy --quiet $*.c -- -std=c11 $(DEFINES) $(INCLUDES) -Itests $(TEST_FLAGS) \
		> $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

format:
	clang-format -i $(C_FILES) $(HEADERS)
