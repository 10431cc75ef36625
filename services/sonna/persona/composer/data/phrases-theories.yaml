# A theorist's lines around his theory, and the host's on it.
# Before the theory and before its event alike, so that it shows neither to be the true one.
lead.insisting: [あのね、 | いいですか、]
# After a real event, which his theory puts in a new light.
lead.recast:
  - も、そう思うと違って見える
  - も、この説だと意味が変わってくる
  - も、そう考えると見方が変わる
  - も、これを知ると印象が変わる
theory_open:
  - "今の話、ただの偶然じゃないよ。"
  - "待って、今の話が大事なんだよ。 | 待ってください、今の話が大事なんですよ。"
  - "そこ、{I}もずっと引っかかってたんだ。"
  - "それについては、{I}にひとつ説があるんだ。"
  - "その話が出たなら、{I}も黙っていられないな。"
  - "今のは、聞き流せないよ。"
their_theory:
  - "{theorist}の説だね。"
  - "それを言い出したのは、{theorist}だけどね。"
  - "{theorist}の話、大げさだけど筋は通ってると思うよ。"
  - "あれは{theorist}の考えだけど、心当たりはあるよ。"
  - "{theorist}の読み、案外ばかにできないよ。"
  - "{theorist}が言ってた話だよね。"
  - "{theorist}の考察なら、{I}もひとつ思い当たるよ。"
  - "{I}も、{theorist}の説を否定はしないよ。"
  - "その説は{theorist}のものだけど、{I}は嫌いじゃないよ。"
  - "{theorist}の肩を持つわけじゃないけど、気になる点はあるね。"
no_theory:
  - "{theorist}の説は、まだ聞いてないな。"
  - "そういう深読みは、{theorist}に聞いてみて。"
  - "{theorist}なら、そのうち勝手に語りだすよ。"
  - "深読みは、{I}の担当じゃないんだ。"
theory_close:
  - "そう考えると、全部つながるんだよ。"
  - "{I}は、気づいた夜に眠れなかったよ。 | {I}は、気づいた夜に眠れませんでしたよ。"
  - "これを知ってから{reviewing}と、景色が変わるよ。"
  - "偶然にしては、できすぎだよね。"
  - "この説には、かなり自信があるよ。"
  - "異論があるなら、{review}から言って。"
  - "どう、ぞくっとしない？ | どうです、ぞくっとしませんか？"
# Before the real event that he points to.
theory_evidence:
  - "根拠も、ちゃんとあるよ。"
  - "あの場面を思い出してみて。"
  - "そう考える理由が、ひとつあるんだ。"
  - "決め手は、これだよ。"
  - "{I}がそう確信したのには、わけがあるんだ。"
# Where he argues from the detail itself.
theory_ground:
  - "だって、{ground}でしょ？ | だって、{ground}でしょう？"
  - "{ground}じゃない？ | {ground}じゃないですか？"
  - "考えてもみて、{ground}でしょ？ | 考えてもみてください、{ground}でしょう？"
  - "なにしろ、{ground}でしょ？ | なにしろ、{ground}でしょう？"
  - "だって、{ground}じゃない？ | だって、{ground}じゃないですか？"
