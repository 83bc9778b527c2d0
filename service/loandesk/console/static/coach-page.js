import { mountCoach } from "./coach.js";

const answers = document.querySelector("[data-shows-drafts]");
mountCoach(document.querySelector("[data-coach]"), { linkTo: answers && (({ id }) => `${answers.href}/${id}`) });
