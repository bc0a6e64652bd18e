"""Function words: they say little about a text's subject, and much about its language."""

ENGLISH = frozenset(
    """
    a about above across after again against all almost along already also although always am among an and
    another any are aren around as at be because been before being below between both but by can cannot
    could couldn d did didn do does doesn doing don down during each either else even ever every few for
    from further had hadn has hasn have haven having he her here hers herself him himself his how however
    i if in into is isn it its itself just ll m many may me might more most much must my myself n neither
    no nor not now of off often on once only onto or other others our ours ourselves out over own per
    rather re s said same say says shall she should shouldn since so some still such t than that the their
    theirs them themselves then there therefore these they this those though through thus to too toward
    towards under until up upon us ve very via was wasn we were weren what when where whether which while
    who whom whose why will with within without would wouldn yet you your yours yourself
    """.split()
)

# Simplified and traditional characters that seldom stand inside a content word.
CHINESE = frozenset(
    "的了着是在和与與及或而也都就还還又很把被这這那些之其我你您他她它们們个個吗嗎呢吧啊呀嘛哦嗯么麼"
)

STOP_WORDS = ENGLISH | CHINESE

# Frequent in English and in no neighbouring language, and the other way about.
ONLY_ENGLISH = frozenset(
    """
    the and of to that with this from are were be been has have had not it its they their she his you
    which will would can should there what when but or by at
    """.split()
)
NEVER_ENGLISH = frozenset(
    """
    le les des du une est dans pour qui que sur pas avec der das und ist nicht ein eine mit von zu auf
    sich el una por para como pero che di della non sono gli uma dos em het een niet zijn och att som ikke
    og jest nie yang dengan untuk bir ve ja
    """.split()
).difference(ENGLISH)

# Content words too general to tell a reader what a text is about.
GENERAL_ENGLISH = frozenset(
    """
    according actually added around ask asked away back based began begin big called came come comes
    coming day days eight end far felt find first five found four get gets getting give given gives goes
    going gone good got include included includes including just keep knew know known last later left let
    like little long look looked looking looks lot made make makes making man mrs need new next nine old
    one people put really right saw saying see seemed seen set seven show shown shows six small something
    start started take taken takes taking tell ten thing things think thought three time times today told
    took turned two use used uses using want wanted way week well went year years monday tuesday wednesday
    thursday friday saturday sunday
    """.split()
)
GENERAL_CHINESE = frozenset(
    """
    一个 一些 一下 一直 一定 一起 一样 一种 已经 以及 以上 可以 可能 表示 进行 通过 目前 记者 没有 因为
    所以 如果 然后 对于 自己 什么 非常 比较 大家 觉得 时候 其中 作为 成为 需要 开始 今年 今天 相关 有关
    方面 问题 认为 同时 不同 不能 为了 主要 重要 情况 据悉 包括 来讲 出现 提供 一個 已經 進行 通過 記者
    沒有 因為 然後 對於 比較 覺得 時候 作為 成為 開始 相關 有關 問題 認為 同時 情況
    """.split()
)
