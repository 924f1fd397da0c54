//! The local web server: the page, and routes that hand its requests to the jobs.

mod app;
mod connections;
mod current;
mod games;
mod guard;
mod queue;
mod reply;
mod routes;
mod sets;
mod token;

pub use app::App;
pub use connections::run;
pub use current::Current;
pub use reply::failure;
pub use token::new_token;
