// A signed-in person holds the chat on the applicant's behalf.

import { mountIntake } from "./intakes.js";
import { prefix } from "./prefix.js";

mountIntake(document.querySelector("[data-intake]"), {
  address: `${location.pathname}/chat`,
  credentials: {},
  isStaff: true,
  onSubmitted: ({ review_id }) => location.assign(`${prefix}/console/reviews/${review_id}`),
});
