# `make help` lists the targets. The rules are in mk/.
VERSION := 0.2.0

.DEFAULT_GOAL := all
GOALS := $(filter-out deps,$(MAKECMDGOALS))

# A make that is started from here uses every processor, unless -j was given.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))
SUBMAKE_FLAGS = --no-print-directory $(JOBS)

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# The other rules ask pkg-config as they are read, so they are read by a new make after `deps`.
.PHONY: deps $(GOALS)
deps:
	@CC='$(CC)' sh mk/deps.sh install build $(GOALS)
	$(if $(GOALS),@$(MAKE) $(SUBMAKE_FLAGS) $(GOALS))
$(GOALS): deps
	@:

else

include mk/build.mk mk/editor.mk mk/test.mk mk/lint.mk mk/install.mk

.PHONY: demo gallery bench bench-peers clean help
demo: $(PROGRAM)
	$(call quoted,$(abspath $(PROGRAM))) scenes/humanoid.txt -o out/

gallery: $(PROGRAM)
	@$(call need,gallery)
	$(WITH_PROGRAM) bash docs/gallery/make.sh

$(BUILD)/baseline: $(BUILD)/tests/bench/baseline.o
	@$(LINK) -o $@ $^ $(LIBRARIES)

WITH_WRITE_BALL = WRITE_BALL=$(call quoted,$(abspath $(BUILD)/write_ball))
$(BUILD)/write_ball: $(BUILD)/tests/bench/write_ball.o $(BUILD)/libkinrender.a
	@$(LINK) -o $@ $^ $(LIBRARIES)

bench: $(PROGRAM) $(BUILD)/baseline $(BUILD)/write_ball
	@$(call need,bench)
	@$(WITH_PROGRAM) BASELINE=$(call quoted,$(abspath $(BUILD)/baseline)) bash tests/bench/run.sh
	@$(WITH_PROGRAM) bash tests/bench/obstacles.sh
	@$(WITH_PROGRAM) bash tests/bench/mesh.sh
	@$(MAKE) $(SUBMAKE_FLAGS) bench-editor
	@$(WITH_PROGRAM) $(WITH_WRITE_BALL) bash tests/bench/models.sh

bench-peers: $(PROGRAM) $(BUILD)/write_ball
	@$(call need,bench-peers)
	@$(WITH_PROGRAM) $(WITH_WRITE_BALL) bash tests/bench/peers.sh

clean:
	rm -rf build $(PROGRAM) kinrender-*.tar.gz kinrender_*.deb

help:
	@cat mk/help.txt

endif
