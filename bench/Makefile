# Builds the benchmark, from the folder programs/ of a build tree:  make -f SOURCE/bench/Makefile [sheaf|peers]
# It stands apart from Automake because the peers are no dependency of Sheaf.
here := $(patsubst %/,%,$(dir $(abspath $(lastword $(MAKEFILE_LIST)))))
top := $(dir $(here))
tree := $(abspath ..)
# For a baseline, that library's own.
sheaf_include := $(top)include
vpath %.c $(here)
vpath %.cpp $(here)

headers := $(wildcard $(here)/*.h $(here)/*/*.h $(here)/*/*.hpp)
sheaf_headers := $(wildcard $(sheaf_include)/sheaf/*.h* $(sheaf_include)/sheaf/detail/*)
# NDEBUG is for the peers, whose headers assert. It reaches neither libsheaf nor the tests.
common := -O2 -g -DNDEBUG -D_GNU_SOURCE -I$(top) -Wall $(WERROR)
c := $(CC) -std=c11 $(common) -Wextra -Wpedantic -Wshadow -I$(sheaf_include) -DBUILD_DIR='"$(tree)"'
cxx := $(CXX) -std=c++17 $(common) -I.
module := -shared -fPIC -s -Wl,--build-id=none
libsheaf := -L$(tree)/.libs -Wl,-rpath,$(tree)/.libs -lsheaf
inputs = $(filter %.c %.cc %.cpp %.c++ %.o,$^)

kinds := 0 1 2 3 4 5 6 7
frameworks := libpeas gstreamer lilv
package_libpeas := libpeas-1.0
package_gstreamer := gstreamer-1.0
package_lilv := lilv-0
flags_of = $$(pkg-config --cflags --libs $(package_$(1)) | sed 's/-I/-isystem /g')

.PHONY: all sheaf peers shapes-and-modules scene-peers discovery-peers generated-headers
.DELETE_ON_ERROR:
.SECONDARY:
all: sheaf peers
sheaf: scene-sheaf scene-sheaf++ editing-sheaf wide discovery-sheaf discovery-floor $(kinds:%=kinds/Kit%.so) $(kinds:%=revised/Kit%.so) \
	$(kinds:%=kinds++/Kit%.so) modules/sheaf-200.made shapes-and-modules
peers: scene-peers scene-boost editing-sqlite discovery-peers
scene-peers: scene-capnproto scene-flatbuffers scene-protobuf scene-cereal
discovery-peers: discovery-dlopen $(frameworks:%=discovery-%)
generated-headers: scene.capnp.h scene_generated.h scene.pb.h

harness.o: harness.c $(headers)
	$(c) -c $< -o $@

# ---- The scene ----

scene.o: scene/main.c $(headers)
	$(c) -c $< -o $@

scene-sheaf: scene/sheaf.c scene/document.c host.c scene.o harness.o $(sheaf_headers)
	$(c) $(inputs) -o $@ $(libsheaf)

kinds/Kit%.so: scene/kind.c $(headers) $(sheaf_headers)
	mkdir -p $(@D)
	$(c) $(module) -DKIND=$* $< -o $@ $(libsheaf)

revised/Kit%.so: scene/kind.c $(headers) $(sheaf_headers)
	mkdir -p $(@D)
	$(c) $(module) -DKIND=$* -DREVISED $< -o $@ $(libsheaf)

scene-sheaf++: scene/sheaf_cxx.cpp scene.o harness.o $(sheaf_headers)
	$(cxx) -I$(top)include -DBUILD_DIR='"$(tree)"' $(inputs) -o $@ $(libsheaf)

kinds++/Kit%.so: scene/kind_cxx.cpp $(headers) $(sheaf_headers)
	mkdir -p $(@D)
	$(cxx) -I$(top)include $(module) -DKIND=$* $< -o $@ $(libsheaf)

scene-cereal: scene/cereal.cpp scene.o harness.o
	$(cxx) $(inputs) -o $@

scene-boost: scene/boost.cpp scene.o harness.o
	$(cxx) $(inputs) -o $@ -lboost_serialization

scene.capnp.c++ scene.capnp.h &: $(here)/scene/scene.capnp
	capnp compile --output=c++ --src-prefix=$(<D) $<

# -O3, under which the compiler inlines more of their accessors.
scene-capnproto: scene/capnproto.cpp scene.capnp.c++ scene.o harness.o
	$(cxx) -O3 $(inputs) -o $@ $$(pkg-config --cflags --libs capnp)

scene_generated.h: $(here)/scene/scene.fbs
	flatc --cpp $<

scene-flatbuffers: scene/flatbuffers.cpp scene_generated.h scene.o harness.o
	$(cxx) -O3 $(inputs) -o $@

scene.pb.cc scene.pb.h &: $(here)/scene/scene.proto
	protoc --proto_path=$(<D) --cpp_out=. $<

scene-protobuf: scene/protobuf.cpp scene.pb.cc scene.o harness.o
	$(cxx) $(inputs) -o $@ $$(pkg-config --cflags --libs protobuf)

# ---- Other shapes of document ----

shapes-and-modules: shapes $(foreach folder,kinds grown more-kinds,$(kinds:%=$(folder)/Kit%.so)) more-kinds/Kit8.so \
	modules/effects-20.made

shapes: $(filter-out %_module.c,$(wildcard $(here)/shapes/*.c)) scene/document.c host.c harness.o $(sheaf_headers)
	$(c) $(inputs) -o $@ $(libsheaf)

grown/Kit3.so: scene/kind.c $(headers) $(sheaf_headers)
	mkdir -p $(@D)
	$(c) $(module) -DKIND=3 -DGROWN $< -o $@ $(libsheaf)

more-kinds/Kit8.so: scene/kind.c $(headers) $(sheaf_headers)
	mkdir -p $(@D)
	$(c) $(module) -DKIND=8 $< -o $@ $(libsheaf)

grown/%: kinds/%
	install -D $< $@

more-kinds/%: kinds/%
	install -D $< $@

effects.pattern: shapes/effect_module.c $(headers) $(sheaf_headers)
	$(c) $(module) $< -o $@ $(libsheaf)

modules/effects-%.made: effects.pattern | multiply
	$(fresh_folder) && $(call copies,$<,ModuleQQQQQ.so)

# ---- Editing ----

editing-sheaf: editing/sheaf.c scene/document.c host.c harness.o $(sheaf_headers)
	$(c) $(inputs) -o $@ $(libsheaf)

editing-sqlite: editing/sqlite.c harness.o
	$(c) $(inputs) -o $@ -lsqlite3

# ---- Discovery ----

discovery.o: discovery/main.c $(headers)
	$(c) -c $< -o $@

discovery-sheaf: discovery/sheaf.c host.c discovery.o harness.o $(sheaf_headers)
	$(c) $(inputs) -o $@ $(libsheaf)

discovery-floor: discovery/plain.c discovery.o harness.o
	$(c) -DFLOOR $(inputs) -o $@ -ldl

discovery-dlopen: discovery/plain.c discovery.o harness.o
	$(c) $(inputs) -o $@ -ldl

$(frameworks:%=discovery-%): discovery-%: discovery/%.c discovery.o harness.o
	$(c) $(inputs) -o $@ $(call flags_of,$*)

multiply: discovery/multiply.c harness.o
	$(c) $(inputs) -o $@

sheaf.pattern: discovery/sheaf_module.c $(here)/discovery/pattern.h $(sheaf_headers)
	$(c) $(module) $< -o $@ $(libsheaf)

%.pattern: discovery/%_module.c $(here)/discovery/pattern.h
	$(c) $(module) $< -o $@ $(if $(package_$*),$(call flags_of,$*))

# modules/KIND-COUNT.made stands for a folder of that many modules. $(call copies,FILE,NAME) fills it.
fresh_folder = rm -rf $(basename $@) && mkdir -p $(basename $@)
copies = ./multiply $* $(1) $(basename $@)/$(2) && touch $@

modules/sheaf-%.made: sheaf.pattern | multiply
	$(fresh_folder) && $(call copies,$<,ModuleQQQQQ.so)

modules/plain-%.made: plain.pattern | multiply
	$(fresh_folder) && $(call copies,$<,ModuleQQQQQ.so)

modules/gstreamer-%.made: gstreamer.pattern | multiply
	$(fresh_folder) && $(call copies,$<,libgstModuleQQQQQ.so)

modules/libpeas-%.made: libpeas.pattern $(here)/discovery/libpeas.plugin | multiply
	$(fresh_folder) && $(call copies,$<,libModuleQQQQQ.so) && $(call copies,$(word 2,$^),ModuleQQQQQ.plugin)

modules/lilv-%.made: lilv.pattern $(here)/discovery/lilv.ttl | multiply
	$(fresh_folder) && $(call copies,$<,QQQQQ.lv2/ModuleQQQQQ.so) && $(call copies,$(word 2,$^),QQQQQ.lv2/manifest.ttl)

# ---- Python ----

python.made: $(wildcard $(top)python/core/* $(top)python/sheaf/*.py) $(sheaf_headers)
	rm -rf python && $(top)python/wheel $(tree) wheel && python3 -m zipfile -e wheel/sheaf-*.whl python && touch $@

scene_pb2.py: $(here)/scene/scene.proto
	protoc --proto_path=$(<D) --python_out=. $<

# ---- Every feature ----

wide: $(wildcard $(here)/wide/*.c) scene/document.c host.c harness.o $(sheaf_headers)
	$(c) $(inputs) -o $@ $(libsheaf)
