// A signed-in person holds the chat on the applicant's behalf.

import { mountIntake } from "./intakes.js";

mountIntake(document.querySelector("[data-intake]"), {
  address: `${location.pathname}/chat`,
  credentials: { "X-CSRF-Token": document.querySelector("meta[name=csrf-token]").content },
  isStaff: true,
  onSubmitted: ({ review_id }) => location.assign(`/console/reviews/${review_id}`),
  onRefused: () => location.reload(),
});
