# The editor's page, which is compiled into the program, and its checks. Only the checks need npm.
CODEMIRROR ?= /usr/share/javascript/codemirror
CODEMIRROR_PARTS := lib/codemirror.js lib/codemirror.css addon/hint/show-hint.js \
	addon/edit/closebrackets.js addon/edit/matchbrackets.js addon/comment/comment.js \
	addon/selection/active-line.js
PAGE_FILES := $(sort $(wildcard src/editor/page/*.* src/editor/page/*/*.*)) \
	$(wildcard $(CODEMIRROR_PARTS:%=$(CODEMIRROR)/%))

NO_CODEMIRROR_NOTE := echo "note: building without the editor: CodeMirror 5 is not in" \
	"$(CODEMIRROR). Install libjs-codemirror, or set CODEMIRROR=DIR" >&2;

$(BUILD)/page_members: FORCE
	@$(call record,$(PAGE_FILES),$(if $(filter %/codemirror.js,$(PAGE_FILES)),,$(NO_CODEMIRROR_NOTE)))

$(BUILD)/page_files.c: src/editor/embed_page.sh $(PAGE_FILES) $(BUILD)/page_members
	@sh src/editor/embed_page.sh src/editor/page $(PAGE_FILES) > $@

$(BUILD)/page_files.o: $(BUILD)/page_files.c $(BUILD)/flags
	@$(COMPILE) -MMD -MP -c -o $@ $<

OBJECTS += $(BUILD)/page_files.o
$(BUILD)/libkinrender.a: $(BUILD)/page_files.o

# The packages are installed under build/, so that no archive of the sources takes them along.
BROWSER_TESTS := tests/editor/browser
NPM_FOLDER := build/npm
NPM_TOOLS := $(NPM_FOLDER)/node_modules/.bin
BROWSER_TEST_FILES ?= $(sort $(wildcard $(BROWSER_TESTS)/*.test.js))

$(NPM_FOLDER)/installed: $(BROWSER_TESTS)/package.json $(BROWSER_TESTS)/package-lock.json
	@$(call need,lint-editor)
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

.PHONY: test-editor lint-editor bench-editor editor-picture
test-editor: $(PROGRAM) $(NPM_FOLDER)/installed
	@$(call need,test-editor)
	@$(WITH_PROGRAM) node --test --test-concurrency=1 --test-reporter=spec $(BROWSER_TEST_FILES)

lint-editor: $(NPM_FOLDER)/installed
	$(NPM_TOOLS)/tsc --project $(BROWSER_TESTS)
	$(NPM_TOOLS)/eslint --config $(BROWSER_TESTS)/eslint.config.js src/editor/page \
		$(BROWSER_TESTS) tests/bench/editor.mjs

bench-editor: $(PROGRAM) $(NPM_FOLDER)/installed
	@$(call need,test-editor)
	@$(WITH_PROGRAM) node tests/bench/editor.mjs

editor-picture: $(PROGRAM) $(NPM_FOLDER)/installed
	@$(call need,test-editor)
	$(WITH_PROGRAM) node $(BROWSER_TESTS)/readme_picture.js docs/editor.png
