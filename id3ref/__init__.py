"""Exact ID3: fit decision trees, and verify those of other programs.

The examples in docstrings assume `from id3ref import *` and `loan = read("example:loan")`.
"""

from id3ref.dataset import Attribute, Column, Dataset
from id3ref.errors import InputError
from id3ref.exact import Exact, log2
from id3ref.formats.model import load, save
from id3ref.formats.nested import to_dict
from id3ref.formats.tables import read
from id3ref.induction.alternatives import TreeCount, count_trees, trees
from id3ref.induction.growing import fit
from id3ref.information import conditional_entropy, entropy, gain, joint_entropy
from id3ref.oracle.report import Finding, Report, Verdict
from id3ref.oracle.verifying import verify
from id3ref.prediction import class_shares, predict
from id3ref.render.reports import report_text
from id3ref.render.trees import to_text
from id3ref.rules import ID3, Rules
from id3ref.tree import Leaf, Split, Tree, fold, walk

__all__ = [
    "ID3",
    "Attribute",
    "Column",
    "Dataset",
    "Exact",
    "Finding",
    "InputError",
    "Leaf",
    "Report",
    "Rules",
    "Split",
    "Tree",
    "TreeCount",
    "Verdict",
    "class_shares",
    "conditional_entropy",
    "count_trees",
    "entropy",
    "fit",
    "fold",
    "gain",
    "joint_entropy",
    "load",
    "log2",
    "predict",
    "read",
    "report_text",
    "save",
    "to_dict",
    "to_text",
    "trees",
    "verify",
    "walk",
]
