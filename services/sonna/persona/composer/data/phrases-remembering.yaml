# What the speaker remembers of a viewer. {called} is their name, and {name} the same with a comma, or nothing.
remember.name:
  - "{called}だね、覚えたよ。 | {called}ですね、覚えました。"
  - "わかった、{called}って呼ぶね。 | わかりました、{called}とお呼びしますね。"
  - "{called}、よろしくね。 | {called}、よろしくお願いします。"
remember.new_like:
  - "{thing}が好きなんだね、覚えておくよ。 | {thing}がお好きなんですね、覚えておきます。"
  - "{thing}か、覚えておくね。 | {thing}ですか、覚えておきますね。"
remember.new_seen:
  - "『{thing}』か、覚えておくね。 | 『{thing}』ですか、覚えておきますね。"
remember.welcome:
  - "{name}おかえり。 | {name}おかえりなさい。"
  - "{name}また来てくれたんだね。 | {name}また来てくれたんですね。"
  - "あ、{name}おかえり、待ってたよ。 | あ、{name}おかえりなさい、お待ちしていました。"
remember.called:
  - "もちろん、{called}だよね。 | もちろん、{called}ですよね。"
  - "{called}でしょ、ちゃんと覚えてるよ。 | {called}ですよね、ちゃんと覚えています。"
  - "忘れてないよ、{called}。 | 忘れていませんよ、{called}。"
remember.no_name:
  - "名前は、まだ聞いてなかったね。なんて呼べばいい？ | お名前は、まだうかがっていません。なんとお呼びしましょうか？"
  - "それが、まだ教えてもらってないんだ。なんて呼ぼうか？ | それが、まだうかがっていないんです。なんとお呼びしましょうか？"
remember.nameless:
  - "前にも来てくれたよね。なんて呼べばいい？ | 前にも来てくれましたよね。なんとお呼びしましょうか？"
remember.nothing:
  - "あなたのことは、まだ何も聞いてないんだ。なんて呼べばいい？ | あなたのことは、まだ何もうかがっていません。なんとお呼びしましょうか？"
remember.likes:
  - "{things}が好きって言ってたよね。 | {things}がお好きだと言っていましたよね。"
  - "好きなのは、{things}だって聞いたよ。 | お好きなのは、{things}だとうかがいました。"
remember.liked:
  - "{things}が好きって言ってたの、覚えてるよ。 | {things}がお好きだというお話、覚えています。"
remember.no_likes:
  - "好きなものは、まだ聞いてなかったね。 | お好きなものは、まだうかがっていません。"
remember.score:
  - "この前の答え合わせは、{guessed}問中{right}問正解だったね。 | この前の答え合わせは、{guessed}問中{right}問正解でしたね。"
remember.no_score:
  - "点数のついた答え合わせは、まだしてないよ。 | 点数のついた答え合わせは、まだしていません。"
remember.how_far:
  - "{label}までって聞いてるよ。 | {label}までとうかがっています。"
remember.talked:
  - "前は、{titles}の話をしたね。 | 前は、{titles}の話をしましたね。"
remember.seen:
  - "{titles}の話も、してくれたよね。 | {titles}のお話も、してくれましたよね。"
remember.no_watched:
  - "それは、まだ聞いてなかったね。 | それは、まだうかがっていません。"
