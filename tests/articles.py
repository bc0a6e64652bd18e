"""Texts for the tests of generators."""

FERRY = """\
The city council of Marlow approved a new ferry line on Tuesday after a debate that lasted five hours. \
Mayor Helen Okafor said the line would open in 2027 and carry 4,500 passengers a day. \
The project will cost $12.5 million, most of which comes from a regional transport fund.

Shop owners on the north bank have asked for the service since the old bridge closed. \
Councillor Peter Lindqvist voted against the plan because he expects the fares to rise. \
He wants the money spent on repairs to the bridge instead. \
Engineers from Italy inspected the bridge last spring and found cracks in three of its arches.

The boats will run on batteries that are charged at the pier overnight. \
A ticket is expected to cost about the same as a ride on the bus. \
Cyclists may bring their bicycles on board for nothing. \
The harbour office plans to hire twenty-five sailors before the first crossing. \
Anglers worry that the wake will disturb the trout that spawn below the weir. \
A study of the river's wildlife is due in the autumn."""

CHINESE = """\
杭州市政府周二批准了一条新的轮渡航线。市长王建国表示，航线将于2027年开通，每天运送四千五百名乘客。\
项目总投资1.2亿元，大部分来自省级交通基金。北岸的商户自老桥关闭后一直要求开通这项服务。\
浙江大学的工程师去年春天检查了老桥，发现三个桥拱出现裂缝。渡船将使用电池驱动，夜间在码头充电。\
票价预计与公交车相当。钓鱼爱好者担心船浪会影响鱼类产卵。"""


def long_report(sentences):
    """As many different sentences as asked for, in paragraphs of five."""
    subjects = ["harbour", "library", "orchard", "railway", "theatre", "clinic", "foundry"]
    lines = [
        f"The {subjects[n % 7]} of district{n} hired crew{n} to mend gate{n} near tower{n}."
        for n in range(sentences)
    ]
    return "\n\n".join(" ".join(lines[first : first + 5]) for first in range(0, sentences, 5))
