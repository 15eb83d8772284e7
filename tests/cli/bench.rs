//! A running workbench, and asking it as its page does.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::desk::Desk;

pub const DRAFT: &str = ".tutelage-draft.json";

/// A workbench that runs until this is dropped.
pub struct Bench {
    child: Child,
    client: Client,
}

pub struct Client {
    pub host: String,
    pub token: String,
}

impl std::ops::Deref for Bench {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Bench {
    pub fn on(desk: &Desk, arguments: &str) -> Self {
        Self::start(desk.command(&format!("workbench --no-open {arguments}")))
    }

    pub fn start(mut command: std::process::Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let client = Client::at(&lines.next().unwrap().unwrap());
        Self { child, client }
    }
}

impl Client {
    pub fn at(address: &str) -> Self {
        let (host, token) = address
            .strip_prefix("http://")
            .unwrap()
            .split_once("/?token=")
            .unwrap();
        Self {
            host: host.to_owned(),
            token: token.to_owned(),
        }
    }

    /// The status, and the rest of the answer.
    pub fn send(&self, opening: &str, headers: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut answer = Vec::new();
        let head = format!(
            "{opening} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        // The server may answer and hang up before it has all of a body.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8_lossy(&answer);
        (answer[9..12].parse().unwrap(), answer.into_owned())
    }

    pub fn ask(&self, method: &str, path: &str, body: &[u8]) -> (u16, String) {
        let (status, answer) = self.send(
            &format!("{method} {path}?token={}", self.token),
            &format!("Host: {}", self.host),
            body,
        );
        (status, answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    #[track_caller]
    pub fn post(&self, what: &str, body: Value) -> Value {
        let (status, answer) =
            self.ask("POST", &format!("/api/{what}"), body.to_string().as_bytes());
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, what: &str, body: Value, saying: &str) {
        let (status, answer) =
            self.ask("POST", &format!("/api/{what}"), body.to_string().as_bytes());
        assert!(
            status == 400 && answer.contains(saying),
            "{status} {answer}"
        );
    }

    pub fn view(&self) -> Value {
        self.post("view", json!({}))
    }

    /// Makes a change as this `tab`, which was shown the view that it has `seen`. Returns the new view.
    #[track_caller]
    pub fn change_as(&self, tab: &str, seen: &Value, mut action: Value) -> Value {
        static CHANGES: AtomicU64 = AtomicU64::new(0);
        action["id"] = CHANGES.fetch_add(1, Relaxed).to_string().into();
        action["tab"] = tab.into();
        action["seen"] = seen["revision"].clone();
        self.post("change", action)
    }

    #[track_caller]
    pub fn change(&self, action: Value) -> Value {
        self.change_as("a tab", &self.view(), action)
    }

    /// Types a whole scenario over the one that is open.
    pub fn put(&self, scenario: &str) -> Value {
        self.change(json!({ "do": "type", "role": "scenario", "text": scenario }))
    }

    /// Every part of a live answer, in the order in which they came, and how it ended.
    pub fn live(&self, topic: &str) -> (Vec<Value>, Value) {
        let mut parts = Vec::new();
        let mut asking = json!({ "asker": topic });
        loop {
            let answer = self.post(topic, asking.clone());
            parts.extend(answer["parts"].as_array().unwrap().iter().cloned());
            if answer["status"]["state"] != "working" {
                return (parts, answer["status"].clone());
            }
            asking["question"] = answer["question"].clone();
            asking["parts"] = parts.len().into();
        }
    }

    /// As `check --json` gives them.
    pub fn targets(&self) -> Value {
        let mut asking = json!({ "asker": "targets" });
        loop {
            let answer = self.post("figures", asking.clone());
            let parts = answer["parts"].as_array().unwrap();
            if let Some(targets) = parts.iter().find(|part| part["waiting"] == 0) {
                asking["stop"] = true.into();
                self.post("figures", asking);
                return targets["json"].clone();
            }
            assert_eq!(answer["status"]["state"], "working", "{answer}");
            asking["question"] = answer["question"].clone();
            asking["parts"] = (answer["from"].as_u64().unwrap() + parts.len() as u64).into();
        }
    }

    pub fn until(&self, job: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        wait_for(|| Some(self.post(&format!("job/{job}"), json!({}))).filter(&is_wanted))
    }
}

pub fn wait_for<T>(look: impl Fn() -> Option<T>) -> T {
    for _ in 0..3000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("it never came");
}

/// The files at the top of the desk, but for the workbench's draft.
pub fn files_but_draft(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    let mut files = desk.files("");
    files.remove(DRAFT);
    files
}

/// The change that typing in a form's field makes. A `path` is written as in "training 0 length".
pub fn set(role: &str, path: &str, text: &str, shape: &str) -> Value {
    edit(
        role,
        path,
        json!({ "do": "set", "text": text, "shape": shape }),
    )
}

pub fn edit(role: &str, path: &str, mut edit: Value) -> Value {
    let step = |step: &str| {
        step.parse::<usize>()
            .map_or(json!(step), |index| json!(index))
    };
    edit["role"] = role.into();
    edit["path"] = path.split(' ').map(step).collect();
    json!({ "do": "edit", "edits": [edit] })
}

pub fn text_of<'a>(view: &'a Value, role: &str) -> &'a str {
    view["files"][role]["text"].as_str().unwrap()
}
