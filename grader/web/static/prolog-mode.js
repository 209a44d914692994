// Prolog's tokens for Ace. Its own mode knows neither "strings" nor 0'c, so one apostrophe in them colours all that follows.
const { Mode } = ace.require("ace/mode/text");
const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");

function Rules() {
  this.$rules = {
    start: [
      { token: "comment", regex: /%.*/ },
      { token: "comment", regex: /\/\*/, next: "comment" },
      { token: "constant.numeric", regex: /0'(?:\\.|''|.)|0[xob][\da-f]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/ },
      { token: "string", regex: /'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|`(?:\\.|[^`\\])*`?/ },
      { token: "variable", regex: /[A-Z_]\w*/ },
      { token: "keyword.operator", regex: /(?:is|mod|rem|dynamic|discontiguous|table)\b|=\.\.|[-+*/\\^<>=~:?@#&]+|[!;]/ },
      { token: "entity.name.function", regex: /^[a-z]\w*|[a-z]\w*(?=\()/ },
      { token: "text", regex: /[a-z]\w*/ },
      { token: "paren.lparen", regex: /[[({]/ },
      { token: "paren.rparen", regex: /[\])}]/ },
    ],
    comment: [{ token: "comment", regex: /\*\//, next: "start" }, { defaultToken: "comment" }],
  };
}
Rules.prototype = TextHighlightRules.prototype;

export class PrologMode extends Mode {
  HighlightRules = Rules;
  lineCommentStart = "%";

  // A clause's body is indented, and its full stop ends that.
  getNextLineIndent(state, line, tab) {
    const code = line.replace(/\s*%[^'"]*$/, "").trimEnd();
    if (code.endsWith(".")) return "";
    return this.$getIndent(line) + (/(:-|-->)$/.test(code) ? tab : "");
  }
}
