//! Keeps other web sites out. A browser lets any page send requests to the loopback interface.

use super::http::{Head, Refusal, Status};

/// `Host` gives away a site whose name was pointed at this machine, and `Origin` a site that
/// calls us by our own.
pub fn admit(head: &Head, port: u16) -> Result<(), Refusal> {
    let forbidden = |reason: &str| Refusal::new(Status::Forbidden, reason);
    let host = (head.header("host")?)
        .filter(|host| is_ours(host, port))
        .ok_or_else(|| {
            forbidden(&format!(
                "Host must be 127.0.0.1:{port} or localhost:{port}"
            ))
        })?;
    match head.header("origin")? {
        Some(origin) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
            Err(forbidden("the Origin is another site"))
        }
        _ => Ok(()),
    }
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, stated) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && stated == port.to_string()
}
