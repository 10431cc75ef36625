# Words that fill slots, separated by spaces.

# How a work is taken in, by its medium. Every phrase may use these slots.
text: review=読み返して reviewing=読み返す missed=読み飛ばし seen=読んだ seeing=読んで shown=書いて
screen: review=見返して reviewing=見返す missed=見落とし seen=見た seeing=見て shown=描いて

# How one speaks of someone else's relative.
kin: 伯父=おじさん 叔父=おじさん 伯母=おばさん 叔母=おばさん
  祖父=おじいさん 祖母=おばあさん 兄=お兄さん 姉=お姉さん 弟=弟さん 妹=妹さん 父=お父さん 母=お母さん 両親=ご両親 息子=息子さん 娘=娘さん
  夫=旦那さん 旦那=旦那さん 主人=ご主人 家内=奥さん かみさん=奥さん 孫=お孫さん 妻=奥さん 嫁=奥さん 彼氏=彼氏さん 彼女=彼女さん 友達=お友達 友だち=お友達 友人=お友達 家族=ご家族 子=お子さん

# What a gift is called, by its unit.
gift_names: membership=メンバー登録 membership_months=メンバー継続 gifted_memberships=メンバーギフト bits=ビッツ raid=レイド
