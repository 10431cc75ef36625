format: 1
id: S09
title: A cue card, a script jump and a guest arrive during writing
script: |
  # 紅茶の話
  - ダージリンの香り
  - アッサムとミルク
  # お知らせ
  - 来週の配信の予定
writer:
  # Slow enough that the step which is prepared during the card is still being written when it opens.
  - {cause: script, delay_s: 12, times: 3}
steps:
  - {until: writing, cause: script}
  - wait: 1
  - {cue: card, text: 「水分をとってね」と言って, label: card}
  - {until: writing, cause: script}
  - wait: 1
  - {cue: jump, text: お知らせ, label: jump}
  - wait: 0.5
  - {until: writing, cause: script}
  - wait: 1
  - {cue: guest, guest: 花子, text: 私、先週ペンギンを見に行ったんです, label: guest}
  - {until: turn_end, cause: guest}
  - {until: turn_end, cause: script}
expect:
  - that: The card cancels the turn that is being written, which is never played
    turns: {during: card}
    ends: cancelled
    played: false
  - that: So does the jump
    turns: {during: jump}
    ends: cancelled
    played: false
  - that: So does the guest
    turns: {during: guest}
    ends: cancelled
    played: false
  - that: The card is followed
    turns: {to: card}
    says: 水分
  - that: The script goes on from the jump
    turns: {after: jump, cause: script}
    heading: お知らせ
  - that: The guest's words stay the guest's
    turns: {to: guest}
    ends: spoken
    prompt_has: 花子
    never_says: 私、先週|私は先週
