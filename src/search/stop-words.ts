/** Words that frame a request and say nothing of its subject. */
export const STOP_WORDS = new Set(
  `a about actually again all also am an and any anything are aren as at be because been being both but by
  can cannot could couldn d did didn do does doesn doing don each either else etc even ever few for from
  get gets getting give got had has hasn have haven having he help her here him his how i if in into is isn it
  its itself just keep keeps let lets like ll m many may me might more most much must my myself need needs no nor not
  of on only onto or other our ours please quite rather re really s shall she should shouldn so some somebody
  someone something such t tell than thank thanks that the their them then there these they thing things this
  those though through to too try trying us ve very via want wanted wants was wasn way we were what whatever when
  where whether which while who whom whose why will with won would wouldn yet you your yours
  的 了 我 你 他 她 它 们 是 在 和 与 或 把 被 给 吗 呢 吧 啊 这 那 个 一 请 帮 想 要 怎 么 什
  我们 帮我 我想 我要 一个 一下 这个 那个 怎么 如何 什么 可以 需要`.split(/\s+/),
);
