//! Keeps other web sites out. A browser lets any page send requests to the loopback interface.

use hyper::{HeaderMap, Method, Request, StatusCode};

use super::response::Refusal;

/// `Host` gives away a site whose name was pointed at this machine, and `Origin` a site that
/// calls us by our own.
pub fn admit(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let forbidden = |reason: &str| Err(Refusal::new(StatusCode::FORBIDDEN, reason));
    let Some(host) = only(headers, "host")?.filter(|host| is_ours(host, port)) else {
        return forbidden(&format!(
            "Host must be 127.0.0.1:{port} or localhost:{port}"
        ));
    };
    match only(headers, "origin")? {
        Some(origin) if !origin.eq_ignore_ascii_case(&format!("http://{host}")) => {
            forbidden("the Origin is another site")
        }
        _ => Ok(()),
    }
}

pub fn require_method<B>(request: &Request<B>, method: Method) -> Result<(), Refusal> {
    let is_right = request.method() == method;
    is_right.then_some(()).ok_or(Refusal::allowing(method))
}

/// The value of a header that may come only once.
fn only<'a>(headers: &'a HeaderMap, name: &str) -> Result<Option<&'a str>, Refusal> {
    if headers.get_all(name).iter().count() > 1 {
        let reason = format!("the header {name} comes twice");
        return Err(Refusal::new(StatusCode::BAD_REQUEST, reason));
    }
    Ok(headers.get(name).map(|value| value.to_str().unwrap_or("")))
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, stated) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && stated == port.to_string()
}
