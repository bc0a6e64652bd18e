// The page's own words. Those inside a summary come from the server, with the rest of its HTML.

const WORDS = {
  en: {
    otherLanguage: "中文",
    theme: "Switch between light and dark",
    headline: "Get the gist, and see",
    headlineMarked: "where it came from.",
    lead: "Summaries of English and Chinese documents, from a page to a book.",
    text: "Text to summarize",
    paste: "Paste your text here, or drop files anywhere on the page.",
    choose: "Choose files",
    formats: "PDF, Word, EPUB, HTML, Markdown, subtitles or text",
    summarize: "Summarize",
    examples: "Or try",
    englishExample: "an English article",
    chineseExample: "a Chinese article",
    privacy: "Gistline keeps no copy of what you give it.",
    drop: "Drop to summarize",
    back: "← Another text",
    documents: "What to summarize",
    together: (count) => `All ${count} together`,
    length: "Length",
    automatic: "automatic",
    atMost: (words) => `up to ${words.toLocaleString("en")} words`,
    reset: "Reset",
    focus: "Focus",
    focusHint: "A question or a topic",
    method: "Method",
    model: "Rewrite with",
    noModel: "No model: quote the source",
    summary: "Summary",
    source: "Source",
    copy: "Copy",
    copied: "Copied",
    download: "Download",
    asText: "Plain text",
    asHtml: "Web page, with the source",
    ready: (words) => `The summary is ready: ${words} words.`,
    empty: "Paste some text or choose a file first.",
    failed: (message) => `That didn't work: ${message}.`,
    unreachable: "Gistline isn't answering. Check that it is still running, then try again.",
    unreadable: (name) => `${name} can't be opened. If it is a folder, choose the files in it.`,
    busy: "Gistline is busy. Try again in a moment.",
    tooLarge: (name, megabytes) => `${name ?? "This"} is over the limit of ${megabytes} MB. Split it into parts.`,
    needsToken: "This server needs a token. Add #token=… to the page's address, or use the link that it printed.",
  },
  zh: {
    otherLanguage: "English",
    theme: "切换浅色或深色",
    headline: "读懂要点，",
    headlineMarked: "句句有出处。",
    lead: "为中英文文档生成摘要，短到一页，长到一本书。",
    text: "要摘要的文本",
    paste: "在此粘贴文本，或把文件拖到页面任意位置。",
    choose: "选择文件",
    formats: "PDF、Word、EPUB、HTML、Markdown、字幕或纯文本",
    summarize: "生成摘要",
    examples: "也可以试试",
    englishExample: "一篇英文文章",
    chineseExample: "一篇中文文章",
    privacy: "Gistline 不保存你提交的任何内容。",
    drop: "松开即可生成摘要",
    back: "← 换一篇",
    documents: "摘要范围",
    together: (count) => `合并全部 ${count} 篇`,
    length: "长度",
    automatic: "自动",
    atMost: (words) => `不超过 ${words.toLocaleString("zh")} 字`,
    reset: "恢复自动",
    focus: "关注点",
    focusHint: "一个问题或话题",
    method: "方法",
    model: "改写模型",
    noModel: "不改写，摘录原文",
    summary: "摘要",
    source: "原文",
    copy: "复制",
    copied: "已复制",
    download: "下载",
    asText: "纯文本",
    asHtml: "网页（含原文）",
    ready: (words) => `摘要已生成，共 ${words} 字。`,
    empty: "请先粘贴文本或选择文件。",
    failed: (message) => `未能完成：${message}`,
    unreachable: "连不上 Gistline。请确认它仍在运行，然后重试。",
    unreadable: (name) => `无法打开 ${name}。如果是文件夹，请选择其中的文件。`,
    busy: "Gistline 正忙，请稍后重试。",
    tooLarge: (name, megabytes) => `${name ?? "内容"}超过了 ${megabytes} MB 的上限，请拆分后再试。`,
    needsToken: "此服务器需要令牌。请在网址后加上 #token=…，或使用它启动时显示的链接。",
  },
};

export const language = () => document.documentElement.lang;

export function say(key, ...values) {
  const word = WORDS[language()][key];
  return typeof word === "function" ? word(...values) : word;
}

export function translatePage(code) {
  document.documentElement.lang = code;
  const each = (name, fill) =>
    document.querySelectorAll(`[data-${name}]`).forEach((element) => fill(element, say(element.dataset[name])));
  each("word", (element, word) => (element.textContent = word));
  each("label", (element, word) => (element.ariaLabel = word));
  each("placeholder", (element, word) => (element.placeholder = word));
}
