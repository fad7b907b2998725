"""Opening and saving, objects as a whole, the catalog, differences and merges."""

import errno
import re
import subprocess
import sys
from pathlib import Path

import sheaf
from support import FORMS, Case, compile_c, install, kit

HOST = """#include <sheaf/sheaf.h>
typedef struct Desk { int width, depth; } Desk;
SHEAF_MODULE(Office, .version = "1.0.0", .vendor = "example.org");
static bool init(void *self, sheaf_error **error) { return true; }
SHEAF_CLASS(Desk, .init = init); SHEAF_FIELD(Desk, width); %s
int main(void) { return !SHEAF_THIS_MODULE; }
"""


class Documents(Case):
    def test_it_runs_no_module_unless_told(self) -> None:
        install(2, self.folder / "modules")
        path = self.saved()
        for modules, is_loaded in (([], False), (self.folder / "modules", True)):
            with sheaf.open(path, modules=modules) as doc:
                self.assertEqual(sheaf.is_placeholder(doc.root), not is_loaded)
                self.assertEqual(str(self.folder / "modules") in Path("/proc/self/maps").read_text(), is_loaded)

    def test_a_missing_module_is_reported_and_may_come_later(self) -> None:
        path, modules = self.saved(), self.folder / "modules"
        with self.assertRaisesRegex(sheaf.Error, "the module Kit is not installed") as caught:
            sheaf.open(path, modules=modules)
        self.assertIs(caught.exception.code, sheaf.Code.UNRESOLVED)
        self.assertEqual([(each.name, each.status) for each in caught.exception.report.classes], [("Node", "missing")])
        with sheaf.open(path, modules=modules, partial=True) as doc:
            node, words = doc.root, doc.root.words
            install(2, modules)
            doc.refresh()
            words.append("alive")
            self.assertEqual((doc.report.ok, sheaf.is_placeholder(node), node.words), (True, False, ["alive"]))

    def test_saving(self) -> None:
        self.assertRaisesRegex(sheaf.Error, "no path", self.doc.save)
        for form in FORMS:
            self.doc.save(self.folder / form, form=form)
            self.assertEqual((self.folder / form).is_dir(), "folder" in form)
        self.assertEqual(self.doc.path, str(self.folder / "zip"))
        with sheaf.open(self.folder / "text") as doc:
            doc.root.name = "saved"
            doc.save()
            doc.root.name = "not saved"
        self.assertIn(">saved<", (self.folder / "text").read_text())
        with sheaf.open(self.folder / "zip") as other:
            other.root.mass = 1
            other.save()
        with self.assertRaises(sheaf.Error) as caught:
            self.doc.save()
        self.assertIs(caught.exception.code, sheaf.Code.CHANGED)
        self.doc.save(overwrite=True)

    def test_a_save_asks_about_objects_that_came_unreached(self) -> None:
        self.doc.new("Leaf", name="spare")
        self.doc.save(self.folder / "doc", unreachable=True)
        for modules in ([], kit(2)):
            with sheaf.open(self.folder / "doc", modules=modules) as doc:
                for save in (doc.save, doc.to_bytes):
                    self.assertRaisesRegex(sheaf.Error, "unreachable=True", save)
                for keeps in (False, True):
                    saved = sheaf.open(doc.to_bytes(unreachable=keeps))
                    self.assertEqual(len(saved.objects(unreachable=True)), 1 + keeps)
                (doc.root.next,) = doc.objects("Leaf", unreachable=True)
                self.assertEqual(sheaf.open(doc.to_bytes()).root.next.name, "spare")

    def test_compress_chooses_between_speed_and_size(self) -> None:
        self.node.next = self.doc.new("Leaf", name=" ".join(map(str, range(20000))) + "." * 400000)
        smallest, quick, plain = (self.doc.to_bytes(compress=choice) for choice in (True, None, False))
        self.assertTrue(len(smallest) < len(quick) < len(plain))
        self.assertEqual(sheaf.open(smallest).root.next.name, self.node.next.name)

    def test_a_save_warns_of_an_attachment_that_is_not_whole(self) -> None:
        self.node.extra = self.doc.attach(b"RIFF\0wave", "sound.wav")
        self.doc.save(self.folder / "doc", form="folder")
        next((self.folder / "doc/attachments").iterdir()).unlink()
        with sheaf.open(self.folder / "doc") as doc:
            for save in (doc.to_bytes, doc.save):
                self.assertWarnsRegex(sheaf.SaveWarning, "sound.wav", save)

    def test_files_that_do_not_open(self) -> None:
        whole = self.doc.to_bytes()
        for source, code, number in ((self.folder / "none", sheaf.Code.SYSTEM, errno.ENOENT),
                                     (b"%PDF-1.4 and so on", sheaf.Code.FOREIGN, 0),
                                     (whole[:-30], sheaf.Code.DAMAGED, 0)):
            with self.assertRaises(sheaf.Error) as caught:
                sheaf.open(source)
            self.assertEqual((caught.exception.code, caught.exception.errno), (code, number))

    def test_the_application_stands_in(self) -> None:
        for name, more in (("office", ""), ("office2", "SHEAF_FIELD(Desk, depth);")):
            (self.folder / "host.c").write_text(HOST % more)
            compile_c(self.folder / "host.c", self.folder / name)
        with sheaf.new(host=self.folder / "office") as doc:
            doc.root = doc.new("Desk", width=80)
            saved = doc.to_bytes()
        with sheaf.open(saved, host=self.folder / "office") as doc:
            merged, _ = sheaf.merge(doc, doc, doc)
        del doc
        self.assertRaisesRegex(sheaf.Error, "open it again", merged.refresh)
        self.assertEqual((merged.root.width, merged.new("Desk").width), (80, 0))
        self.assertRaisesRegex(sheaf.Error, "only the application", sheaf.open, saved, host=self.folder / "office2")


class Objects(Case):
    def test_finding(self) -> None:
        leaf = self.node.next = self.doc.new("Kit/Leaf")
        self.assertEqual(sheaf.referrers(leaf), [(self.node, "next")])
        with sheaf.open(self.saved()) as doc:
            counts = [len(doc.objects(name)) for name in (None, "Node", "example.org/Kit/Leaf", "Other/Leaf", "Twig")]
            self.assertEqual(counts, [2, 2, 1, 0, 0])
            shape = sheaf.shape_of(doc.find(sheaf.id_of(leaf)))
            self.assertIsNone(doc.find(-1))
        self.assertEqual([level.name for level in shape.ancestry], ["Leaf", "Node"])
        hertz = shape.members["bands"].items.members["hertz"]
        self.assertEqual((hertz.type, hertz.unit, hertz.min, hertz.max), ("double", "Hz", 20, 20000))

    def test_what_is_deleted_or_removed_is_not_listed(self) -> None:
        child = self.doc.new("Twig", next=self.node)
        self.node.parts = deleted, removed, replaced = [self.doc.new("Leaf", next=child) for _ in range(3)]
        self.doc.delete(deleted)
        self.node.parts.remove(removed)
        self.assertEqual((self.doc.objects("Leaf"), sheaf.referrers(child)), ([replaced], [(replaced, "next")]))
        self.doc.replace(replaced, None)
        self.assertEqual((self.doc.objects(), sheaf.referrers(self.node)), ([self.node], []))
        self.assertCountEqual(self.doc.objects("Leaf", unreachable=True), [deleted, removed, replaced])
        self.node.next = deleted
        self.assertCountEqual(self.doc.objects(), [self.node, deleted, child])

    def test_replacing(self) -> None:
        spring = self.node.extra = self.doc.new("Spring", stiffness=2, coils=[1])
        coils = spring.coils
        self.assertRaisesRegex(sheaf.UnfitError, "coils", self.doc.replace, "Spring", "Node")
        findings = self.doc.replace("Spring", "Node", renamed={"stiffness": "mass"}, dropped=["coils"])
        self.assertIn("lost", [finding.kind for finding in findings])
        self.assertEqual((sheaf.shape_of(spring).name, spring.mass, self.node.extra), ("Node", 2, spring))
        self.assertRaises(sheaf.FieldError, list, coils)
        self.doc.replace([], None)
        self.doc.replace(spring, None)
        self.assertEqual((self.doc.root, self.node.extra), (self.node, None))

    def test_copying_from_another_document(self) -> None:
        self.node.next = self.doc.new("Leaf", name="leaf")
        with sheaf.new() as doc:
            self.assertRaises(sheaf.Error, doc.copy, self.node)
            self.assertEqual(doc.copy(self.node, deep=True).next.name, "leaf")

    def test_attachments(self) -> None:
        (self.folder / "sound.wav").write_bytes(b"RIFF\0wave")
        self.node.extra = self.doc.new_dictionary({"file": self.doc.attach(self.folder / "sound.wav"), "none": None,
                                                   "empty": self.doc.attach(b"", "nothing")})
        for form in FORMS:
            self.doc.save(self.folder / form, form=form)
            with sheaf.open(self.folder / form) as doc:
                files = doc.root.extra
                sound = files["file"]
                self.assertEqual((sound.name, sound.size, sound.read(), sound.read(2, offset=5), sound.read(offset=99)),
                                 ("sound.wav", 9, b"RIFF\0wave", b"wa", b""))
                self.assertEqual((files["empty"].read(), "none" in files, "other" in files), (b"", True, False))
            self.assertRaises(sheaf.GoneError, sound.read)


class CatalogAndComparing(Case):
    def test_the_catalog(self) -> None:
        catalog = sheaf.Catalog([kit(1)])
        (module,) = [module for module in catalog.modules() if module.name == "Kit"]
        self.assertEqual((module.version, module.path, len(module.classes)), ("1.0.0", str(kit(1) / "Kit.so"), 5))
        self.assertEqual([each.name for each in catalog.classes(subclass_of="Node")], ["Leaf", "Twig"])
        report = catalog.check(self.saved())
        self.assertTrue(report.ok)
        self.assertIn("added", report.classes[0].notices["carries"])
        self.assertIn("Kit is not installed", str(sheaf.Catalog().check(self.saved())))
        (self.folder / "Broken.so").write_bytes((kit(1) / "Kit.so").read_bytes()[:999])
        self.assertEqual([finding.kind for finding in sheaf.Catalog(self.folder).conflicts()], ["unloadable"])

    def test_diff(self) -> None:
        before = sheaf.open(self.doc.to_bytes())
        self.node.wave, self.node.style, self.node.words = "SAW", {"ITALIC"}, ["new"]
        leaf = self.node.next = self.doc.new("Leaf")
        self.assertEqual({(each.kind, each.path, each.old, each.new) for each in sheaf.diff(before, self.doc)},
                         {("added", "", None, None), ("value", "wave", "SINE", "SAW"), ("value", "next", None, leaf),
                          ("value", "style", frozenset(), frozenset({"ITALIC"})),
                          ("item-inserted", "words[0]", None, "new")})
        self.assertEqual(sheaf.diff(before, before), [])

    def test_merge(self) -> None:
        base, ours, theirs = (sheaf.open(path) for path in [self.saved()] * 3)
        ours.root.mass, ours.root.name, theirs.root.small, theirs.root.name = 1, "ours", 2, "theirs"
        merged, conflicts = sheaf.merge(base, ours, theirs, theirs_win=True)
        self.assertEqual([(each.kind, each.name, each.theirs_won) for each in conflicts], [("value", "name", True)])
        ours.close()
        merged.save()
        with sheaf.open(ours.path) as doc:
            self.assertEqual((doc.root.mass, doc.root.small, doc.root.name), (1, 2, "theirs"))
        self.assertRaises(sheaf.GoneError, sheaf.merge, None, ours, theirs)

    def test_a_merge_has_private_state(self) -> None:
        self.node.extra = self.doc.new("Vault", gold=1)
        base, ours, theirs = (sheaf.open(self.doc.to_bytes(), modules=kit(2)) for _ in range(3))
        theirs.root.extra.gold = 2
        self.assertEqual(sheaf.open(sheaf.merge(base, ours, theirs)[0].to_bytes()).root.extra.gold, 2)


class Package(Case):
    def test_its_constants_are_the_headers(self) -> None:
        headers = subprocess.check_output("echo '#include <sheaf/sheaf.h>' | cc -E $(pkg-config --cflags sheaf) -",
                                          shell=True, text=True)
        self.assertEqual(re.findall(r"\bSHEAF_ERROR_(\w+)", headers), ["NONE", *(code.name for code in sheaf.Code)])
        kinds = [kind.lower().replace("_", "-") for kind in re.findall(r"\bSHEAF_CHANGE_(\w+)", headers)]
        self.assertEqual(kinds, list(sys.modules["sheaf.compare"]._KINDS))
