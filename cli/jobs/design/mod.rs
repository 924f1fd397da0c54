//! A designer's work on the card files of the served folder: bringing them in, changing their cards, following
//! changes made elsewhere, and going back to an earlier revision.

mod bring;
mod convert;
mod edit;
mod follow;
mod pictures;
mod restore;
mod sources;

pub use bring::{BringPreview, Brought};
pub use edit::{CardEdit, CardSource, EditOutcome};
pub use follow::{FollowState, stamp_of};
pub use sources::{CARD_ENDINGS, CardSources, Stored};
