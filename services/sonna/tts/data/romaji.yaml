format: 1

# Where the Revised Romanization of Korean is not read as romaji, and the sound of a syllable's last consonant.
korean:
  heads: {kk: k, tt: t, pp: p, ss: s, jj: ch, l: r}
  first_heads: {g: k, d: t, b: p, j: ch}
  vowels: {ae: e, eo: o, eu: u, oe: we, ui: i, wae: we, yae: ye, yeo: yo}
  tails: {"n": ン, m: ム, l: ル, g: ク, k: ク, b: プ, p: プ, s: ッ, d: ッ, t: ッ, j: ッ, c: ッ}

# Each consonant's syllables with a, i, u, e and o. A dash is a syllable that romaji does not have.
rows:
  "": ア イ ウ エ オ
  k: カ キ ク ケ コ
  g: ガ ギ グ ゲ ゴ
  s: サ シ ス セ ソ
  z: ザ ジ ズ ゼ ゾ
  t: タ チ ツ テ ト
  d: ダ ディ ドゥ デ ド
  "n": ナ ニ ヌ ネ ノ
  h: ハ ヒ フ ヘ ホ
  b: バ ビ ブ ベ ボ
  p: パ ピ プ ペ ポ
  m: マ ミ ム メ モ
  "y": ヤ - ユ イェ ヨ
  r: ラ リ ル レ ロ
  l: ラ リ ル レ ロ
  w: ワ ウィ - ウェ ウォ
  f: ファ フィ フ フェ フォ
  j: ジャ ジ ジュ ジェ ジョ
  sh: シャ シ シュ シェ ショ
  sy: シャ - シュ - ショ
  ch: チャ チ チュ チェ チョ
  ty: チャ - チュ - チョ
  ts: "- - ツ - -"
  ky: キャ - キュ - キョ
  gy: ギャ - ギュ - ギョ
  ny: ニャ - ニュ - ニョ
  hy: ヒャ - ヒュ - ヒョ
  by: ビャ - ビュ - ビョ
  py: ピャ - ピュ - ピョ
  my: ミャ - ミュ - ミョ
  ry: リャ - リュ - リョ
