import { FocusError } from '../../../../shared/errors.ts';

export type PageFault =
  'sign-in' | 'challenge' | 'consent' | 'error-page' | 'needs-scripts' | 'no-posts' | 'no-links' | 'empty-list';

const FAULT_TEXTS: Record<PageFault, string> = {
  'sign-in': 'The site asks for a sign-in here.',
  challenge: 'The site shows a challenge page here.',
  consent: 'The site asks a question here, such as your age or consent.',
  'error-page': 'The site sent an error page.',
  'needs-scripts': 'The page is empty until its scripts have run.',
  'no-posts': 'No posts were found on this thread page.',
  'empty-list': 'The list is empty, though it should hold threads.',
  'no-links': 'The page links to no board or thread that the rules know.',
};

/** A page that came whole, and holds no content. It is not stored. */
export class PageError extends FocusError {
  readonly fault: PageFault;

  constructor(fault: PageFault) {
    super(FAULT_TEXTS[fault]);
    this.fault = fault;
  }
}
