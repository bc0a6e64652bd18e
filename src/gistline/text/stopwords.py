"""Function words: they say little about a text's subject, and much about its language."""

ENGLISH = frozenset(
    """
    a about above across after again against all almost along already also although always am among an and another
    any are aren around as at be because been before being below between both but by can cannot could couldn d did
    didn do does doesn doing don down during each either else even ever every few for from further had hadn has hasn
    have haven having he her here hers herself him himself his how however i if in into is isn it its itself just ll m
    many may me might more most much must my myself n neither no nor not now of off often on once only onto or other
    others our ours ourselves out over own per rather re s said same say says shall she should shouldn since so some
    still such t than that the their theirs them themselves then there therefore these they this those though through
    thus to too toward towards under until up upon us ve very via was wasn we were weren what when where whether which
    while who whom whose why will with within without would wouldn yet you your yours yourself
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
    the and of to that with this from are were be been has have had not it its they their she his you which will
    would can should there what when but or by at
    """.split()
)
NEVER_ENGLISH = (
    frozenset(
        """
    le les des du une est dans pour qui que sur pas avec der das und ist nicht ein eine mit von zu auf sich el una
    por para como pero che di della non sono gli uma dos em het een niet zijn och att som ikke og jest nie yang
    dengan untuk bir ve ja
    """.split()
    )
    - ENGLISH
)
