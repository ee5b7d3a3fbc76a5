# Installing and packaging.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
COMPLETIONDIR ?= $(DATADIR)/bash-completion/completions

SCENE_FILES = $(shell find scenes -type f)
MANUAL_FILES = README.md CHANGELOG.md LICENSE $(shell find docs -type f)
DIST_FILES = Makefile README.md CHANGELOG.md LICENSE .clang-format .clang-tidy .ci \
	.gitignore docs mk out/.gitignore packaging scenes src tests
DIST_NAME := kinrender-$(VERSION)

staged = $(call quoted,$(DESTDIR)$1)

# Copies files into a folder, each under its own relative path.
copy_tree = set -e; for file in $1; do \
	install -d $(call staged,$2)/"$$(dirname "$$file")"; \
	install -m 644 "$$file" $(call staged,$2)/"$$file"; done

# Removes those files, and the folders that they leave empty.
remove_tree = for file in $1; do rm -f $(call staged,$2)/"$$file"; done; \
	[ ! -d $(call staged,$2) ] || find $(call staged,$2) -depth -type d -empty -delete

.PHONY: install uninstall dist deb
install: $(PROGRAM)
	install -d $(call staged,$(BINDIR)) $(call staged,$(MANDIR)/man1) $(call staged,$(COMPLETIONDIR))
	install -m 755 $(PROGRAM) $(call staged,$(BINDIR)/kinrender)
	sed -e 's|@VERSION@|$(VERSION)|' -e $(call quoted,s|@DATADIR@|$(DATADIR)|) \
		packaging/kinrender.1.in > $(call staged,$(MANDIR)/man1/kinrender.1)
	@chmod 644 $(call staged,$(MANDIR)/man1/kinrender.1)
	install -m 644 packaging/kinrender.bash $(call staged,$(COMPLETIONDIR)/kinrender)
	@$(call copy_tree,$(SCENE_FILES),$(DATADIR)/kinrender)
	@$(call copy_tree,$(MANUAL_FILES),$(DATADIR)/doc/kinrender)

uninstall:
	rm -f $(call staged,$(BINDIR)/kinrender) $(call staged,$(MANDIR)/man1/kinrender.1) \
		$(call staged,$(COMPLETIONDIR)/kinrender)
	@$(call remove_tree,$(SCENE_FILES),$(DATADIR)/kinrender)
	@$(call remove_tree,$(MANUAL_FILES),$(DATADIR)/doc/kinrender)

dist:
	@rm -rf build/dist
	@mkdir -p build/dist/$(DIST_NAME)
	@tar -cf build/dist/files.tar --exclude=__pycache__ $(DIST_FILES)
	@tar -xf build/dist/files.tar -C build/dist/$(DIST_NAME)
	tar -czf $(DIST_NAME).tar.gz --owner=0 --group=0 -C build/dist $(DIST_NAME)
	@rm -rf build/dist

deb:
	@$(call need,deb)
	@rm -rf build/deb
	@$(MAKE) $(SUBMAKE_FLAGS) install DESTDIR=build/deb/debian/kinrender PREFIX=/usr
	@sh packaging/deb.sh build/deb $(VERSION)
