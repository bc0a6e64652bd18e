"""Two articles written for these tests, with the apparatus that real documents put around their prose."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Article:
    language: str
    title: str
    sections: dict[str, list[list[str]]]  # each heading's paragraphs, each a list of sentences
    running_head: str
    footnote: str
    caption: str
    table: list[list[str]]
    references_heading: str
    references: list[str]
    code = (
        "for gauge in harbour.gauges():",
        "    level = gauge.read(units='cm')",
        "    archive.append(level)",
    )

    @property
    def paragraphs(self):
        return [paragraph for section in self.sections.values() for paragraph in section]

    @property
    def sentences(self):
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    def join(self, sentences):
        return (" " if self.language == "en" else "").join(sentences)

    def parts(self):
        """The article in order, as (kind, content). The first paragraph of a section has the footnote."""
        yield "title", self.title
        for index, (heading, paragraphs) in enumerate(self.sections.items()):
            yield "heading", heading
            for place, sentences in enumerate(paragraphs):
                if place == 0 and len(sentences) > 1:
                    rest = self.join(["", *sentences[1:]])
                    yield "noted", (sentences[0], self.footnote, rest)
                else:
                    yield "paragraph", self.join(sentences)
                if place == 0 and index % 3 == 1:
                    yield "table", (self.caption, self.table)
                if place == 0 and index % 3 == 2:
                    yield "code", self.code
        yield "heading", self.references_heading
        for reference in self.references:
            yield "paragraph", reference


ENGLISH = Article(
    language="en",
    title="A Century of Tides at Marrow Harbour",
    sections={
        "The old ledgers": [
            [
                "For ninety years the harbour office wrote down the height of every tide in leather-bound "
                "ledgers.",
                "The clerks measured it against a painted staff that was fixed to the eastern wall, and "
                "they recorded the wind, the barometer and any unusual circumstances beside it.",
                "Nobody expected the figures to matter once the ships had sailed.",
            ],
            [
                "When the office closed, the ledgers were carried to the cellar of a café on the waterfront.",
                "They stayed there, wrapped in sailcloth, until a flood forced the owner to clear the "
                "shelves.",
                "She offered them to the county archive, whose conservators dried the pages one at a time "
                "and photographed each of them under raking light.",
                "The work took fourteen months and cost considerably less than the archive had feared.",
            ],
            [
                "Volunteers then transcribed the photographs at home, and every page was typed "
                "independently by two people.",
                "Disagreements went to Dr. Halloran, a retired surveyor with a well-known gift for "
                "difficult handwriting.",
                "“The sevens were the worst,” she told the committee, “because three clerks crossed them "
                "and two did not.”",
            ],
        ],
        "What the record shows": [
            [
                "The finished record shows that the sea has risen by 21.5 centimetres since the first entry.",
                "About a third of that change comes from the land itself, which is sinking as the drained "
                "marshes behind the town continue to settle.",
                "The remainder agrees closely with the long-term measurements from neighbouring ports.",
            ],
            [
                "Storm surges have not become more frequent, although each one now starts from a higher "
                "level.",
                "A surge that reached the market square once in fifty years can therefore be expected about "
                "once in eight.",
                "The difference is uncomfortable for the shopkeepers, whose insurance premiums have doubled "
                "within a generation, and for the council, which owns most of the buildings along the quay.",
                "Several families have already moved their electrical installations to the first floor.",
            ],
            [
                "The ledgers also settle an old argument about the breakwater.",
                "Fishermen had always maintained that its construction made the inner basin rougher, while "
                "the engineers responsible insisted that this was physically impossible.",
                "The observations support the fishermen, at least when the wind blows from the north-east.",
            ],
        ],
        "Keeping the record alive": [
            [
                "Two radar gauges now measure the water every minute and send their readings to the archive.",
                "They were installed beside the original staff, so that old and new observations share one "
                "reference level.",
                "A short program collects the readings overnight.",
            ],
            [
                "The council has used the results to redesign the sea wall, which will be raised in three "
                "stages.",
                "Each stage begins only when the gauges show that it is needed, an arrangement that spreads "
                "the expense over several decades and leaves room for better forecasts.",
                "Will other towns follow this example?",
                "Eleven have already asked for advice, and four of them have found ledgers of their own.",
            ],
        ],
    },
    running_head="Proceedings of the Marrow Harbour Society",
    footnote="This remark stands at the foot of the page, and it is long enough to run over a line there.",
    caption="Table 1: Mean sea level and floods in each period.",
    table=[
        ["Period", "Level", "Floods", "Remarks"],
        ["Early years", "102.4", "3", "Staff repainted."],
        ["Middle years", "111.0", "7", "Breakwater built."],
        ["Late years", "123.9", "16", "Office closed."],
    ],
    references_heading="References",
    references=[
        "Harbour Office. The tide ledgers, with notes on the weather and the shipping. County Archive, 1988.",
        "Sea Wall Committee. A plan in three stages for the defence of the quay. Council Papers, 2019.",
    ],
)

CHINESE = Article(
    language="zh",
    title="青石镇的古井与地下水",
    sections={
        "一、古井的来历": [
            [
                "青石镇现存古井四十七口，其中最早的一口开凿于三百多年前。",
                "过去镇上没有自来水，居民每天清晨到井边打水、洗菜，顺便交换街坊之间的消息。",
                "井台上的绳痕深达两指，记录着一代又一代人的日常生活。",
            ],
            [
                "自来水入户以后，大部分古井被盖上石板，渐渐无人过问。",
                "有的井被填进了建筑垃圾，有的井被圈进了私人院落，还有几口连位置都没有人说得清楚。",
                "直到前年夏天连续干旱，水厂被迫限时供水，人们才重新想起这些老井。",
                "一位老住户说：“井水从来没有断过，断的是我们的记性。”",
            ],
        ],
        "二、调查的发现": [
            [
                "镇里的中学生用了两个暑假，逐一测量了每口井的水位和水质。",
                "他们发现，镇东的水位在20年间下降了3.5米，而镇西的水位几乎没有变化。",
                "两边的差别来自地面：镇东铺满了水泥，雨水无法渗入地下，镇西却还保留着大片菜地和池塘。",
            ],
            [
                "水质的情况比预想的要好，三十一口井的水经过煮沸就可以饮用。",
                "其余的井大多靠近老旧的排污管道，只要更换管道，水质就有希望在几年之内恢复。",
                "学生们把全部数据画成地图，张贴在菜市场门口，引来许多居民驻足观看。",
                "不少老人还主动补充了图上遗漏的井，并且讲述了每口井名字的由来。",
            ],
        ],
        "三、今后的打算": [
            [
                "镇政府决定把镇东的六条小巷改铺透水砖，并且在空地上开挖两处蓄水池。",
                "每口井都将装上水位计，读数每天夜里自动汇总到学校的计算机里。",
                "这项工程的费用只相当于新建一座水厂的十分之一。",
            ],
            [
                "古井能不能真正回到居民的生活里？",
                "负责这项工作的老师认为，关键在于有人天天使用，因为常打的井水才会清，常走的路才不会荒。",
                "从今年春天开始，已经有二十多户人家报名认养古井，轮流负责清扫井台和记录水位。",
                "附近的两个乡镇也派人前来学习，准备开展同样的调查。",
            ],
        ],
    },
    running_head="青石镇地方志通讯",
    footnote="这条说明排在页面的最下方，它的长度足以在那里占去一行以上的位置，因此需要换行。",
    caption="表1：各片区古井的数量与水位",
    table=[
        ["片区", "数量", "水位", "备注"],
        ["镇东", "19", "6.2", "水位下降。"],
        ["镇西", "21", "2.4", "基本稳定。"],
        ["镇南", "7", "3.1", "部分填埋。"],
    ],
    references_heading="参考文献",
    references=[
        "青石镇中学。古井调查报告及水位地图。青石镇档案室，2021。",
        "青石镇水厂。历年供水记录汇编。青石镇档案室，2019。",
    ],
)

ARTICLES = {"en": ENGLISH, "zh": CHINESE}
