/** The commands that hovers, quick fixes and the side view run. Each takes a `Reference` first. */
export const COMMANDS = {
  reveal: 'maieutic.claim.reveal',
  showReasoning: 'maieutic.claim.showReasoning',
  openSource: 'maieutic.claim.openSource',
  correct: 'maieutic.claim.correct',
  verify: 'maieutic.verifyByHand',
  unverify: 'maieutic.claim.unverify',
} as const;
