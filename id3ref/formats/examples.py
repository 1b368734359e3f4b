"""The built-in textbook tables, without their index columns."""

from attrs import frozen


@frozen
class Example:
    """A table, as its columns, and whom it comes from."""

    credit: str
    columns: frozendict[str, str]

    @property
    def text(self) -> str:
        """The table as CSV."""
        rows = zip(*([name, *cells.split()] for name, cells in self.columns.items()), strict=True)
        return "\n".join(map(",".join, rows))


EXAMPLES = frozendict(
    {
        "example:loan": Example(
            "blinkyou001, ID3算法原理详解, CSDN, 2023",
            frozendict(
                年龄="青年 青年 青年 青年 青年 中年 中年 中年 中年 中年 老年 老年 老年 老年 老年",
                性别="男 男 男 女 女 男 男 女 女 女 男 男 男 女 女",
                收入="高 中 低 中 低 高 中 高 中 低 高 低 低 中 高",
                房产="有 无 无 有 无 有 无 有 有 无 有 有 无 无 有",
                信用表现="优秀 一般 差 优秀 一般 一般 差 优秀 优秀 一般 优秀 差 差 一般 差",
                审批结果="""通过 通过 拒绝 通过 通过 拒绝 拒绝 通过
                            通过 拒绝 通过 通过 拒绝 通过 拒绝""",
            ),
        ),
        "example:weather": Example(
            "J. R. Quinlan, Induction of Decision Trees, 1986, with the names that Weka uses",
            frozendict(
                outlook="""sunny sunny overcast rainy rainy rainy overcast
                           sunny sunny rainy sunny overcast overcast rainy""",
                temperature="hot hot hot mild cool cool cool mild cool mild mild mild hot mild",
                humidity="""high high high high normal normal normal
                            high normal normal normal high normal high""",
                windy="""FALSE TRUE FALSE FALSE FALSE TRUE TRUE
                         FALSE FALSE FALSE TRUE TRUE FALSE TRUE""",
                play="no no yes yes yes no yes no yes yes yes yes yes no",
            ),
        ),
        "example:buys-computer": Example(
            "J. Han, M. Kamber and J. Pei, Data Mining: Concepts and Techniques, table 8.1",
            frozendict(
                age="""youth youth middle_aged senior senior senior middle_aged
                       youth youth senior youth middle_aged middle_aged senior""",
                income="""high high high medium low low low
                          medium low medium medium medium high medium""",
                student="no no no no yes yes yes no yes yes yes no yes no",
                credit_rating="""fair excellent fair fair fair excellent excellent
                                 fair fair fair excellent excellent fair excellent""",
                buys_computer="no no yes yes yes no yes no yes yes yes yes yes no",
            ),
        ),
    }
)
