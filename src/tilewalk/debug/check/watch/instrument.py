"""Rewrite a syntax tree so that it tells a `Recorder` what it computes.

Each place that reports is a *site*, with a budget. An expression `e` becomes
`watched(e) if budgets[site] else e`, so a hot loop soon runs at almost its own speed. A call is
still made from the solver's own frame, and no value is wrapped or replaced.
"""

from __future__ import annotations

import ast
from copy import deepcopy
from typing import Any

from .recorder import Recorder, Site

RECORDER, BUDGETS = "__tilewalk__", "__tilewalk_budgets__"
_OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv"}
_OPERATORS.update({ast.FloorDiv: "floordiv", ast.Pow: "pow", ast.Mod: "mod"})
_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NOT_RUN = ("annotation", "returns", "pattern", "decorator_list", "type_params")


def _hook(name: str, *arguments: ast.expr | int) -> ast.Call:
    values = [ast.Constant(each) if isinstance(each, int) else each for each in arguments]
    return ast.Call(ast.Attribute(ast.Name(RECORDER, ast.Load()), name, ast.Load()), values, [])


def _has_budget(site: int) -> ast.expr:
    return ast.Subscript(ast.Name(BUDGETS, ast.Load()), ast.Constant(site), ast.Load())


def _locals() -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(RECORDER, ast.Load()), "locals", ast.Load()), [], [])


def _is_plain(target: ast.expr) -> bool:
    """Whether evaluating it twice does no more than evaluating it once."""
    allowed = (ast.Name, ast.Attribute, ast.Subscript, ast.Constant, ast.expr_context)
    return all(isinstance(node, allowed) for node in ast.walk(target))


def _is_one(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value == 1


def _names(node: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]


class Instrumenter(ast.NodeTransformer):
    def __init__(self, file: str, recorder: Recorder) -> None:
        self._file, self._recorder = file, recorder
        self._is_nested = False  # Whether an expression round this one has the switch.
        self._targets: dict[ast.AST, str] = {}  # The variable that each expression is assigned to.
        self._positions: list[str] = []  # The variables that the enclosing loops and tests use.
        self._scope = 0  # The site of the enclosing function or module.

    def module(self, tree: ast.Module) -> ast.Module:
        self._visit_scope(tree)
        return tree

    def generic_visit(self, node: ast.AST) -> ast.AST:
        kept = {name: vars(node).pop(name) for name in _NOT_RUN if name in vars(node)}
        was_nested = self._is_nested
        self._is_nested = was_nested and not isinstance(node, _SCOPES)
        super().generic_visit(node)
        self._is_nested = was_nested
        vars(node).update(kept)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if not any("jit" in ast.unparse(each) for each in node.decorator_list):  # Numba's.
            self._recorder.functions.add(node.name)
            self._visit_scope(node)
        return node

    def _visit_scope(self, node: ast.Module | ast.FunctionDef) -> None:
        """On leaving it, its variables are shown to the recorder."""
        lines: dict[str, int] = {}
        for each in ast.walk(node):
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                lines[each.id] = min(each.lineno, lines.get(each.id, each.lineno))
        outer = self._scope, self._positions
        site = self._recorder.add(Site(self._file, getattr(node, "lineno", 1), lines=lines))
        self._scope, self._positions = site, []
        self.generic_visit(node)
        self._scope, self._positions = outer
        first = int(ast.get_docstring(node) is not None)
        while first < len(node.body) and getattr(node.body[first], "module", "") == "__future__":
            first += 1
        leave = ast.If(_has_budget(site), [ast.Expr(_hook("leave", site, _locals()))], [])
        node.body[first:] = [ast.Try(node.body[first:] or [ast.Pass()], [], [], [leave])]

    def _visit_block(self, node: ast.For | ast.While | ast.If) -> ast.AST:
        outer = self._positions
        used = _names(node.target if isinstance(node, ast.For) else node.test)
        self._positions = [*dict.fromkeys([*outer, *used])]
        self.generic_visit(node)
        self._positions = outer
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        return self._visit_block(node)

    def visit_While(self, node: ast.While) -> ast.AST:
        return self._visit_block(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        return self._visit_block(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        target, value = node.targets[0], node.value
        if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add) and _is_one(value.right):
            if _is_plain(target) and ast.unparse(value.left) == ast.unparse(target):
                return self._tallied(node, target)
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            self._targets.update(zip(value.elts, map(ast.unparse, target.elts)))  # noqa: B905
        elif not isinstance(target, ast.Tuple):
            self._targets[value] = ast.unparse(target)
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value:
            self._targets[node.value] = ast.unparse(node.target)
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        if type(node.op) not in _OPERATORS or not _is_plain(node.target):
            return self.generic_visit(node)
        if isinstance(node.op, ast.Add) and _is_one(node.value):
            return self._tallied(node, node.target)
        old = ast.parse(ast.unparse(node.target), mode="eval").body
        self._targets[node] = ast.unparse(node.target)
        site = self._site(node, "i" + _OPERATORS[type(node.op)], [old, node.value])
        original, value = deepcopy(node), self._nested(node.value)
        watched = ast.Assign([node.target], _hook("operate", site, old, value), lineno=node.lineno)
        return ast.copy_location(ast.If(_has_budget(site), [watched], [original]), node)

    def _tallied(self, node: ast.stmt, counter: ast.expr) -> list[ast.stmt]:
        """Before a counter goes up by one, the recorder is shown where the solver is."""
        name = ast.unparse(counter)
        site = Site(self._file, node.lineno, name=name, operands=self._positions, scope=self._scope)
        at = self._recorder.add(site)
        tally = _hook("tally", at, ast.parse(name, mode="eval").body, _locals())
        return [ast.copy_location(ast.If(_has_budget(at), [ast.Expr(tally)], []), node), node]

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if type(node.op) not in _OPERATORS:
            return self.generic_visit(node)
        site = self._site(node, _OPERATORS[type(node.op)], [node.left, node.right])
        original = None if self._is_nested else deepcopy(node)
        watched = _hook("operate", site, self._nested(node.left), self._nested(node.right))
        return self._switched(site, ast.copy_location(watched, node), original)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """The operands are the function, or the object whose method it is, and the arguments."""
        original = None if self._is_nested else deepcopy(node)
        name = ast.unparse(node.func).rpartition(".")[2]
        first = node.func.value if isinstance(node.func, ast.Attribute) else node.func
        site = self._site(node, name, [first, *node.args, *(k.value for k in node.keywords)])

        def passed(value: ast.expr) -> ast.expr:
            if isinstance(value, ast.Starred):
                return ast.Starred(passed(value.value), ast.Load())
            is_lazy = isinstance(value, ast.GeneratorExp) or ast.unparse(value).startswith("map(")
            return _hook("items" if name == "sum" and is_lazy else "passed", self._nested(value))

        if isinstance(node.func, ast.Attribute):
            node.func.value = passed(first)
        else:
            node.func = passed(first)
        node.args = [passed(each) for each in node.args]
        for keyword in node.keywords:
            keyword.value = passed(keyword.value)
        watched = ast.copy_location(_hook("called", site, _hook("height"), node), node)
        return self._switched(site, watched, original)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        return self._with_its_variable_seen(node)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        return self._with_its_variable_seen(node)

    def _with_its_variable_seen(self, node: ast.Return | ast.FormattedValue) -> ast.AST:
        """A variable that leaves its function may end a loop that has outrun its budget."""
        if not isinstance(value := node.value, ast.Name):
            return self.generic_visit(node)
        site = self._site(value, "", [value])
        node.value = ast.IfExp(_has_budget(site), _hook("seen", site, value), deepcopy(value))
        return node

    def _site(self, node: ast.expr | ast.stmt, operation: str, operands: list[ast.expr]) -> int:
        texts, name = [*map(ast.unparse, operands)], self._targets.get(node, "")
        site = Site(self._file, node.lineno, operation, name, ast.unparse(node), texts)
        return self._recorder.add(site._replace(is_nested=self._is_nested))

    def _nested(self, node: ast.expr) -> ast.expr:
        was_nested, self._is_nested = self._is_nested, True
        watched: ast.expr = self.visit(node)
        self._is_nested = was_nested
        return watched

    @staticmethod
    def _switched(site: int, watched: ast.expr, original: ast.expr | None) -> ast.expr:
        if not original:
            return watched
        return ast.copy_location(ast.IfExp(_has_budget(site), watched, original), original)
