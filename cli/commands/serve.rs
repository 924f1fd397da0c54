use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::time::Duration;

use cardlib::report::{Diagnostic, Faults, printable};

use crate::jobs::{Context, ServedFolder};
use crate::output::{self, Outcome};
use crate::serve::{self, App, Current};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 7688)]
    port: u16,
    /// Open the page in the default browser
    #[arg(long)]
    open: bool,
    /// The folder of cards, decks, logs and games. Nothing outside it can be read or written from the page
    #[arg(long, value_name = "DIR", default_value = ".")]
    decks: PathBuf,
    /// Let in other devices, on every address of this machine or on one. They need the printed token
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0", value_parser = address)]
    host: Option<IpAddr>,
    /// Show and print cards with this template: a built-in one's name, or a file
    #[arg(short, long, value_name = "NAME|FILE")]
    template: Option<PathBuf>,
    /// A font for letters that the template's fonts lack
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Close a connection that is idle, or has sent half a request, after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

const EXAMPLES: &str = "\
Examples:
  rout serve --open
  rout serve --decks my-set --cards my-set/cards
  rout serve --host --port 8080";

fn address(typed: &str) -> Result<IpAddr, &'static str> {
    let typed = if typed == "localhost" { "127.0.0.1" } else { typed };
    typed.parse().map_err(|_| "give one of this machine's IP addresses, or nothing for all of them")
}

pub fn run(args: Args, context: &Context) -> Result<Outcome, Faults> {
    let folder = ServedFolder::open(&args.decks)?;
    let listener = listen(SocketAddr::new(args.host.unwrap_or(Ipv4Addr::LOCALHOST.into()), args.port))?;
    let bound = listener.local_addr().map_err(serve::failure)?;
    let token = args.host.map(|_| serve::new_token()).transpose()?;
    let ending = token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default();
    let addresses: Vec<_> = reachable(bound).iter().map(|at| format!("http://{at}/{ending}")).collect();
    let current = Current::read(context.options.clone(), folder.clone(), args.template, args.font)?;
    let app = App::new(current, folder, token, reachable(bound), Duration::from_secs(args.timeout.into()))?;
    app.games.warnings.iter().for_each(output::warn);
    let served = app.context();
    served.cards()?.warnings().iter().chain(&served.staleness(true)?).for_each(output::warn);
    drop(served);
    if context.options.json {
        let (address, folder) = (addresses.first(), app.folder.name());
        output::json(&serde_json::json!({"address": address, "addresses": addresses, "folder": folder}));
    } else {
        if let Some(address) = addresses.first().filter(|_| args.host.is_some() && io::stdout().is_terminal())
        {
            output::print(qr_code(address));
        }
        addresses.iter().for_each(|address| output::print(format!("Open {address}")));
        output::print(printable(&format!(
            "Cards and decks are kept in {}. Ctrl-C stops the server.",
            app.folder.name()
        )));
    }
    if let Some(address) = addresses.last().filter(|_| args.open) {
        open_in_browser(address.clone());
    }
    serve::run(listener, app).map_err(serve::failure)?;
    Ok(Outcome::Done)
}

/// Uses the program that `BROWSER` names, or else the system's choice. Some do not return until they are closed, so
/// this runs beside the server.
fn open_in_browser(address: String) {
    let open = move || {
        let browser = std::env::var("BROWSER").ok().filter(|program| !program.is_empty());
        if browser.map_or_else(|| open::that(&address), |program| open::with(&address, program)).is_err() {
            output::warn(
                &Diagnostic::warning("cannot start a browser").hint(format!("open {address} yourself")),
            );
        }
    };
    // Without a thread, the printed address is still there to open.
    let _ = std::thread::Builder::new().spawn(open);
}

fn listen(address: SocketAddr) -> Result<TcpListener, Diagnostic> {
    let another = "choose another with `--port`; `--port 0` takes any that is free";
    TcpListener::bind(address).map_err(|cause| match cause.kind() {
        io::ErrorKind::AddrInUse => Diagnostic::error(format!("port {} is already in use", address.port()))
            .hint("another `rout serve` may be running")
            .hint(another),
        io::ErrorKind::AddrNotAvailable => {
            Diagnostic::error(format!("{} is not an address of this machine", address.ip()))
                .hint("`--host` alone listens on all of them")
        }
        kind => Diagnostic::error(format!("cannot listen on port {}: {kind}", address.port())).hint(another),
    })
}

/// The address as a QR code, since nobody wants to type a token into a phone.
fn qr_code(address: &str) -> String {
    let Ok(code) = qrcode::QrCode::new(address) else { return String::new() };
    let ink = anstyle::AnsiColor::Black.on(anstyle::AnsiColor::BrightWhite);
    let drawn = code.render::<qrcode::render::unicode::Dense1x2>().build();
    drawn.lines().map(|line| format!("{ink}{line}{ink:#}\n")).collect()
}

/// The addresses to type into a browser, those that other devices can reach first.
fn reachable(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut own = if_addrs::get_if_addrs().unwrap_or_default();
    own.retain(|interface| interface.ip().is_ipv4() == bound.is_ipv4() && !interface.is_link_local());
    own.sort_by_key(if_addrs::Interface::is_loopback);
    let mut all: Vec<_> = own.iter().map(|interface| SocketAddr::new(interface.ip(), bound.port())).collect();
    all.extend(all.is_empty().then(|| SocketAddr::from((Ipv4Addr::LOCALHOST, bound.port()))));
    all
}
