//! The local web server: the page, and routes that hand its requests to the jobs.

mod app;
mod connections;
mod guard;
mod queue;
mod reply;
mod routes;
mod sets;

pub use app::App;
pub use connections::run;
pub use reply::failure;
