"""Sheaf documents from Python. The manual's page on Python explains it all.

    with sheaf.open("v8.engine") as doc:
        for piston in doc.objects("Piston"):
            piston.bore += 1
        doc.save()
"""

from . import _core, errors, views
from ._core import Object, library_version
from .catalog import Catalog
from .compare import Change, Conflict, diff, merge
from .descriptions import Class, ClassReport, Field, Finding, Level, Module, Report, Shape
from .documents import Document, new, open
from .errors import Code, Error, FieldError, GoneError, SaveWarning, UnfitError
from .objects import Attachment, Dictionary, id_of, is_placeholder, referrers, shape_of
from .views import List, Struct, fields, plain

__all__ = [
    "Attachment", "Catalog", "Change", "Class", "ClassReport", "Code", "Conflict", "Dictionary", "Document", "Error",
    "Field", "FieldError", "Finding", "GoneError", "Level", "List", "Module", "Object", "Report", "SaveWarning",
    "Shape", "Struct", "UnfitError", "diff", "fields", "id_of", "is_placeholder", "library_version", "merge", "new",
    "open", "plain", "referrers", "shape_of",
]

_core.bind(errors.raise_error, errors.raise_gone, views.read_path, views.assign_path, Dictionary, Attachment)
