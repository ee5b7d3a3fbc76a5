# Tests. Each tests/MODULE/NAME_test.c is a cmocka program that runs from the top folder, with
# $KINRENDER naming the program under test.
TEST_FLAGS = $(shell $(PKG_CONFIG) --cflags cmocka 2>/dev/null)
TEST_LIBRARIES = $(shell $(PKG_CONFIG) --libs cmocka 2>/dev/null)
SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard tests/support/*.c)))
TESTS := $(patsubst %.c,$(BUILD)/%,$(call files_under,tests,*_test.c))
TEST_RUNS := $(TESTS:%=%.run)
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(sort $(wildcard tests/fuzz/*_fuzz.c)))
FUZZ_SECONDS ?= 600

SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all

.PHONY: test test-plain test-sanitized test-no-isal test-golden test-portable test-cluster \
	test-install test-manual test-tools golden fuzz $(TEST_RUNS)

test:
	@$(MAKE) $(SUBMAKE_FLAGS) test-plain
	@if $(call need,sanitizers) 2>/dev/null; then $(MAKE) $(SUBMAKE_FLAGS) test-sanitized; else \
		echo "note: test-sanitized is left out: ASan is not installed, or cannot run without /proc"; fi

test-plain: test-golden test-manual $(TEST_RUNS)
	@cat $(TESTS:%=%.log) | awk '/^\[ *OK \]/ { passed++ } /^\[ *FAILED *\] [a-z]/ { failed++ } \
		/^\[ *SKIPPED \] [0-9]+ test/ { skipped += $$4 } \
		END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }'

test-sanitized:
	@$(call need,sanitizers)
	@$(MAKE) $(SUBMAKE_FLAGS) BUILD=build/asan PROGRAM=build/asan/kinrender CFLAGS='$(SANITIZE)' \
		test-plain

test-no-isal:
	@$(MAKE) $(SUBMAKE_FLAGS) BUILD=build/zlib PROGRAM=build/zlib/kinrender ISAL=no test-plain

test-tools:
	@$(call need,test)

$(TESTS:%=%.o) $(SUPPORT): | test-tools

$(BUILD)/libsupport.a: $(SUPPORT)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/libsupport.a $(BUILD)/libkinrender.a
	@$(LINK) -o $@ $^ $(LIBRARIES) $(TEST_LIBRARIES) $(LDLIBS)

# A test's output is shown only if it fails, so that tests can run side by side.
$(TEST_RUNS): %.run: % $(PROGRAM)
	@$(WITH_PROGRAM) $< > $<.log 2>&1 < /dev/null || { cat $<.log; echo "FAILED $<"; exit 1; }
	@echo "ok $< ($$(grep -c '^\[  *OK \]' $<.log) passed$$(grep -q SKIPPED $<.log && echo ', some skipped'))"

test-golden: $(PROGRAM)
	@$(WITH_PROGRAM) sh tests/golden/run.sh

golden: $(PROGRAM)
	@$(WITH_PROGRAM) sh tests/golden/run.sh --update

test-manual: $(PROGRAM)
	@$(WITH_PROGRAM) bash tests/packaging/manual.sh

test-portable:
	@MAKE='$(MAKE)' bash tests/portable/run.sh $(PARTS)

# It needs no library but libm, so it can be built for another processor.
POSE_FOLDERS := base kin geom lang import scene loader sim
NEED_LIBRARIES := base/json_buffer.o import/mesh/% import/robot/xml.o
POSE_OBJECTS := $(filter-out $(NEED_LIBRARIES:%=$(BUILD)/src/%), \
	$(filter $(foreach folder,$(POSE_FOLDERS),$(BUILD)/src/$(folder)/%),$(OBJECTS))) $(BUILD)/creatures.o
$(BUILD)/pose_hash: $(addprefix $(BUILD)/tests/portable/,pose_hash.o absent_readers.o) $(POSE_OBJECTS)
	@$(LINK) -o $@ $^ -lm

test-cluster: $(PROGRAM)
	@$(call need,test-cluster)
	$(WITH_PROGRAM) bash tests/cluster/run.sh

test-install:
	@$(call need,deb)
	@MAKE='$(MAKE)' bash tests/packaging/install.sh

fuzz:
	@$(call need,fuzz)
	@$(MAKE) $(SUBMAKE_FLAGS) BUILD=build/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp' \
		$(FUZZERS:%=build/fuzz/%)
	@set -e; for name in $(FUZZERS); do sh tests/fuzz/run.sh $$name $(FUZZ_SECONDS); done

$(BUILD)/%_fuzz: $(BUILD)/tests/fuzz/%_fuzz.o $(BUILD)/libsupport.a $(BUILD)/libkinrender.a
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES) $(TEST_LIBRARIES) $(LDLIBS)
